"""What there is to see: who is there, what they hold, and where they stand."""
