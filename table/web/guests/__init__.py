"""A table's guest list, and its guests' printed cards."""
