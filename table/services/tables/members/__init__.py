"""The places at a private table: who gets one, what it is called, and which browser opens it."""
