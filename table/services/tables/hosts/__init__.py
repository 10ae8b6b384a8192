"""A private table's hosts, its members and its TVs."""
