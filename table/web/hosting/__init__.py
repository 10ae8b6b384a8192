"""Making a private table, getting into it, its TV and its results."""
