"""The ledger, and the checks on it."""
