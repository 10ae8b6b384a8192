"""What a finished game's report tells: the race for first place, and its moments."""
