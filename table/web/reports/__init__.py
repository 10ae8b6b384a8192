"""A finished game's report, and its files."""
