"""Whole addresses, to be opened on someone else's device."""

from django.http import HttpRequest

from table.services.tables.hosts import addresses


def shareable(request: HttpRequest, path: str) -> str:
    return addresses.shareable(f"{request.scheme}://{request.get_host()}", path)
