"""Template filters that only a few templates load."""
