"""What the server prints once it is ready."""

import io
from ipaddress import ip_address

import segno
from django.conf import settings

from table.config import environment
from table.management import local_network
from table.services.identity import operators


def admin_link(here: str) -> list[str]:
    token = operators.setup_token()
    link = f"{settings.PUBLIC_URL or here}/admin/setup/{token}/"
    return [f"To run the casino, make the admin account (this link works once): {link}"] if token else []


def compose(address: str, port: int, *, lan: bool, alone: bool) -> str:
    """With `lan`, this also makes the address that it shows the one that invitations use."""
    everywhere = ip_address(address).is_unspecified
    here = f"http://{'127.0.0.1' if everywhere else environment.bracketed(address)}:{port}"
    lines = [f"Ready. Natural Nine is at {settings.PUBLIC_URL or here}/"]
    if alone:
        lines.append("Open that first, and pick a nickname to play. Ctrl+C stops the server.")
    lines += admin_link(here)
    if lan:
        found = local_network.addresses() if everywhere else [address]
        lines += _for_phones([f"http://{environment.bracketed(each)}:{port}" for each in found])
    elif alone and ip_address(address).is_loopback and not settings.PUBLIC_URL:
        lines.append("To let phones on your network in: make run LAN=1 (or add --lan)")
    if alone and (lan or (settings.PUBLIC_URL and not everywhere)):
        lines.append("Keep this computer awake, plugged in and with its lid open: while it sleeps, every table stops.")
    return "\n".join(lines)


def _for_phones(urls: list[str]) -> list[str]:
    if not urls:
        return ["This machine has no address on a local network. Connect it to one and start again."]
    settings.PUBLIC_URL = settings.PUBLIC_URL or urls[0]
    drawing = io.StringIO()
    segno.make_qr(settings.PUBLIC_URL + "/").terminal(drawing, compact=True, border=2)
    lines = [f"On a phone, open {settings.PUBLIC_URL}/ or scan:", drawing.getvalue()]
    if others := [url for url in urls if url != settings.PUBLIC_URL]:
        lines.append(f"If phones cannot reach it, start again with PUBLIC_URL set to {' or '.join(others)}")
    return lines
