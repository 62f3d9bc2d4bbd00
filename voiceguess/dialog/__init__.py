"""The conversation, as a pure function: (state, reply) -> (state, what to say).

Start at conversation.py. Nothing here knows of devices, clocks or threads.
"""
