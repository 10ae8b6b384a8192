"""What every service uses: the database, the clock, text, limits, events and the audit log."""
