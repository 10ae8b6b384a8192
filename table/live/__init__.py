"""Everything that runs on the event loop: sockets, hubs, the cashier and the dealers."""
