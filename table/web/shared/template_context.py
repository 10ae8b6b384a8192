"""What every template is told."""

from typing import Any

from django.conf import settings
from django.utils.functional import SimpleLazyObject

from table.services.common import clock
from table.web.shared.visitor import PageRequest


def about_the_visitor(request: PageRequest) -> dict[str, Any]:
    return {
        "me": SimpleLazyObject(lambda: request.visitor.player),
        "signed_in_as": SimpleLazyObject(lambda: request.visitor.account),
        "drawn_for": lambda: request.visitor.drawn_for,
        "account_notice": SimpleLazyObject(lambda: request.visitor.notice),
        "sign_in_providers": {name: provider.title for name, provider in settings.SIGN_IN_PROVIDERS.items()},
        "now_ms": clock.now,
    }
