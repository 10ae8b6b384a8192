"""Static files: their version, their packs, and serving them."""
