"""Joining, signing in, the account page and links to another browser."""
