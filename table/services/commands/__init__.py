"""Carrying out the commands that sockets send."""
