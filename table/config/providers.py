"""The providers with which players may sign in. Each is on once its client's id and secret are set."""

from typing import NamedTuple
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from table.config import environment as env

DISCOVERY = "/.well-known/openid-configuration"


class Provider(NamedTuple):
    title: str
    issuer: str
    client_id: str
    client_secret: str


def _client(prefix: str) -> tuple[str, str] | None:
    client = env.text(f"{prefix}_CLIENT_ID"), env.text(f"{prefix}_CLIENT_SECRET")
    if any(client) and not all(client):
        raise ImproperlyConfigured(f"Set both {prefix}_CLIENT_ID and {prefix}_CLIENT_SECRET, or neither.")
    return client if all(client) else None


def _issuer() -> str:
    issuer = env.text("OIDC_ISSUER").removesuffix(DISCOVERY).rstrip("/")
    try:
        parts = urlsplit(issuer)
        is_safe = parts.scheme == "https" or (parts.scheme == "http" and parts.hostname in ("127.0.0.1", "localhost"))
    except ValueError:
        is_safe = False
    if not is_safe or not parts.hostname or len(issuer) > 500:
        raise ImproperlyConfigured("OIDC_ISSUER must be the provider's address, such as https://accounts.google.com.")
    return issuer


def read() -> dict[str, Provider]:
    """By their names in the address."""
    found = {}
    if client := _client("DISCORD"):
        found["discord"] = Provider("Discord", "https://discord.com", *client)
    if client := _client("TWITCH"):
        found["twitch"] = Provider("Twitch", "https://id.twitch.tv/oauth2", *client)
    if client := _client("OIDC"):
        found["oidc"] = Provider(env.text("OIDC_NAME")[:40] or urlsplit(_issuer()).netloc, _issuer(), *client)
    elif env.text("OIDC_ISSUER"):
        raise ImproperlyConfigured("OIDC_ISSUER also needs OIDC_CLIENT_ID and OIDC_CLIENT_SECRET.")
    return found
