"""What everything on the event loop is built from."""
