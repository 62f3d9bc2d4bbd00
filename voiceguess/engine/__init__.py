"""The engine holds the game's rules, in exact arithmetic. It knows no words, time or I/O."""
