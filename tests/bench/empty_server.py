"""Baseline: stock Daphne and Django, with no middleware and one view that does nothing."""

import sys

from daphne.server import Server
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.http import HttpResponse
from django.urls import path

urlpatterns = [path("", lambda request: HttpResponse())]

settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["127.0.0.1"])
Server(
    get_asgi_application(),
    [f"tcp:port={sys.argv[1]}:interface=127.0.0.1"],
    ready_callable=lambda: print("listening", flush=True),
    verbosity=0,
).run()
