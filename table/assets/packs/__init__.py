"""Turns a page's many scripts and styles into one file of each, at start and with no Node.

A pack takes the place of the file that it starts from, so the sources are ordinary and work unpacked too.
"""
