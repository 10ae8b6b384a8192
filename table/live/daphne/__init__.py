"""The only code that knows Daphne, Twisted or Autobahn."""
