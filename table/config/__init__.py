"""What the settings are made from, and what they name."""
