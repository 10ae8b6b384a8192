"""Talking to a sign-in provider, through Authlib. We ask only who someone is, and keep none of its tokens."""

from functools import cache
from typing import Any

import requests
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.django_client import DjangoOAuth2App, OAuth
from django.http import HttpRequest
from joserfc.errors import JoseError

from table.config.providers import DISCOVERY, Provider
from table.services.players.identities import Claim

TIMEOUT_SECONDS = 5
# What a provider that is down, or that answers nonsense, can cause.
FAILURES = (requests.RequestException, AuthlibBaseError, JoseError, KeyError, TypeError, ValueError, RuntimeError)
_NAMES = ("global_name", "username", "nickname", "preferred_username", "given_name", "name")  # least private first


@cache
def client_for(name: str, provider: Provider) -> DjangoOAuth2App:
    session: dict[str, Any] = {"default_timeout": TIMEOUT_SECONDS}
    options: dict[str, Any] = {"server_metadata_url": provider.issuer + DISCOVERY}
    if name == "discord":  # plain OAuth 2
        session["scope"] = "identify"
        options = {
            "authorize_url": f"{provider.issuer}/oauth2/authorize",
            "access_token_url": f"{provider.issuer}/api/oauth2/token",
        }
    elif name == "twitch":
        session |= {"scope": "openid", "token_endpoint_auth_method": "client_secret_post"}
        options["authorize_params"] = {"claims": '{"id_token":{"preferred_username":null}}'}
    else:
        session |= {"scope": "openid profile", "code_challenge_method": "S256"}
    registered: DjangoOAuth2App = OAuth().register(
        name, client_id=provider.client_id, client_secret=provider.client_secret, client_kwargs=session, **options
    )
    return registered


def _name_in(claims: dict[str, Any]) -> str:
    """A company's provider often gives an e-mail address as the user name, and we keep none."""
    names = (claims.get(field) for field in _NAMES)
    return next((name for name in names if name and isinstance(name, str) and "@" not in name), "")


def finish(request: HttpRequest, name: str, provider: Provider) -> Claim:
    """Authlib checks the state, the token's signature, its issuer, its audience and its nonce."""
    client = client_for(name, provider)
    token = client.authorize_access_token(request)
    if name == "discord":
        answer = client.get(f"{provider.issuer}/api/users/@me", token=token)
        answer.raise_for_status()
        claims = (user := answer.json()) | {"sub": user["id"]}
    elif not _name_in(claims := token["userinfo"]) and "userinfo_endpoint" in client.server_metadata:
        claims = dict(client.userinfo(token=token), sub=claims["sub"])  # the id is the one that was signed
    subject = claims["sub"]
    if not isinstance(subject, str) or not 0 < len(subject) <= 255 or not subject.isprintable():
        raise ValueError("The provider gave no usable id.")
    return Claim(provider.issuer, subject, _name_in(claims))
