"""The dealer's steps, and which dealer has which table."""
