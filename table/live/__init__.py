"""Everything that runs on the event loop: sockets, hubs, the command queue and the dealers."""
