"""What views of every kind use."""
