"""A browser without scripts, whose replies can be lost."""

import re
from copy import deepcopy

from django.test import Client


class FormBrowser(Client):
    def __init__(self):
        super().__init__(enforce_csrf_checks=True)

    def fill(self, page, **fields):
        """The fields of a form on that page, with the hidden ones that this showing of it has."""
        hidden = re.findall(r'name="(csrfmiddlewaretoken|drawn_for)" value="(\w+)"', self.get(page, follow=True).text)
        return dict(hidden) | fields

    def send(self, page, **fields):
        return self.post(page, self.fill(page, **fields))

    def copy(self):
        """With the cookies that this one has now. What it is sent never reaches this one."""
        other = FormBrowser()
        other.cookies = deepcopy(self.cookies)
        return other

    @property
    def who(self):
        found = re.search(r"<h1[^>]*><bdi[^>]*>(.*?)</bdi>", self.get("/account/").text)
        return found and found[1]
