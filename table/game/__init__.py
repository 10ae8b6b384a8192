"""A round as a state machine. Pure: time and seeds are arguments, and chips move through `Books`."""
