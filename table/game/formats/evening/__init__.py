"""The evening: heats with fresh chips and running points, and then a final. Each of those is a small party."""
