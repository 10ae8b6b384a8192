"""Making tables, getting into them and running them."""
