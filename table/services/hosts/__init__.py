"""Running an evening at a private table: co-hosts, TVs, an absent host and lost guests."""
