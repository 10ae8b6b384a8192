"""What a player's past rounds add up to."""
