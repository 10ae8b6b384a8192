"""A player's life, from joining to deleting the account."""
