"""Clubs: their schedules, the games that start by themselves, their seasons and their notices."""
