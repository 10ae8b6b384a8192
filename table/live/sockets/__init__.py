"""The sockets at each table and in the lobby: letting them in, and telling them."""
