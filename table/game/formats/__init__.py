"""Formats: what a table's hands add up to. A format says who may bet and who wins; a style deals."""
