"""Who someone is, and what they may be called."""
