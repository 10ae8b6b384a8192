"""Tournaments at private tables: who enters, when one is over, and its result."""
