"""Django's JSON dumps, in ASCII. `dumpdata` writes in the locale's encoding, and `loaddata` reads UTF-8."""

from typing import Any

from django.core.serializers import json
from django.core.serializers.json import Deserializer

__all__ = ["Deserializer", "Serializer"]


class Serializer(json.Serializer):
    def serialize(self, queryset: Any, **options: Any) -> Any:
        options.setdefault("ensure_ascii", True)
        return super().serialize(queryset, **options)
