"""A guest list: reading its file, finding its columns, naming its guests, storing them, and their cards."""
