"""A transaction at a table, and the bets, chat and snapshots of one."""
