"""Past rounds and shoes."""
