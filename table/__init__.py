"""Natural Nine: a multiplayer baccarat table."""
