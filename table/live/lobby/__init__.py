"""The lobby's socket: open tabs follow the tables, without being at any."""
