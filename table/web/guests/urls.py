from django.urls import URLPattern, path, re_path

from table.web.guests import card_link, desk, guest_page, printing

urlpatterns: list[URLPattern] = [
    path("t/<slug:slug>/guests/", desk.page, name="guests"),
    path("t/<slug:slug>/guests/cards/", printing.page, name="guest_cards"),
    re_path(r"^t/(?P<slug>[-a-zA-Z0-9_]+)/guests/(?P<player>[0-9]{1,18})/$", guest_page.page, name="guest"),
    path("card/<slug:token>/", card_link.open_card, name="card"),
]
