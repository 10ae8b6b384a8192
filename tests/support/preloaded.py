"""What a warm process starts with. None of it reads the environment or Django's settings, or opens anything."""

import gc
from importlib import import_module

from table.rules import odds

LIBRARIES = """
    PIL.Image PIL.ImageOps PIL.ImageStat asyncio autobahn.twisted.websocket channels.generic.websocket
    confusable_homoglyphs.confusables daphne.http_protocol daphne.ws_protocol django.contrib.admin
    django.contrib.staticfiles.finders django.core.handlers.asgi django.core.management
    django.db.backends.sqlite3.base django.db.migrations.autodetector django.db.migrations.executor
    django.template.defaulttags django.views.i18n authlib.integrations.django_client icalendar requests
    environ filelock msgspec profanex prometheus_client psycopg
    psycopg_pool redis.asyncio segno twisted.internet.asyncioreactor twisted.internet.endpoints xlsxwriter
""".split()  # noqa: SIM905

for library in LIBRARIES:
    import_module(library)
odds.orderings()
gc.freeze()  # or each child's collector would touch, and so copy, every page of it
