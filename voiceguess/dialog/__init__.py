"""The conversation is a pure function from a state and a reply to a new state and what to say.

Start at conversation.py. Nothing here knows of devices, clocks or threads, and only the modules in
modes/ know one kind of game from another.
"""
