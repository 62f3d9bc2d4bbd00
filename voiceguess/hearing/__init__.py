"""Samples and the phrases on offer -> a reply, how sure we are of it, and when it began.

Start at listener.py. Nothing here knows whether the samples come from a file or a microphone.
"""
