"""A table's logo and its sponsors' pictures."""
