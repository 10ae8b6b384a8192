"""Operators' sessions: Django's own, stored beside the players'."""

from django.contrib.sessions.backends import db


class OperatorSessionStore(db.SessionStore):
    """The class's name salts the signature, so no player's session can pass for an operator's, whatever it holds."""
