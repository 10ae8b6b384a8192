"""Every page and JSON route. The websocket, /healthz and /metrics are routed in asgi.py."""

from django.urls import path, re_path
from django.views.decorators.cache import never_cache
from django.views.i18n import set_language

from table.admin.site import site
from table.web.accounts import account_page, joining, providers, recovery, sign_in
from table.web.clubs import urls as clubs
from table.web.guests import urls as guests
from table.web.history import history_csv, history_page, records
from table.web.hosting import invited, own_place, private_tables, stream, table_log, tv
from table.web.pictures import urls as pictures
from table.web.reports import urls as reports
from table.web.tables import lab, lobby, practice, school, table_page

urlpatterns = [
    path("", never_cache(lobby.lobby), name="lobby"),
    path("how-to-play/", lobby.how_to_play, name="how_to_play"),
    path("learn/", school.lesson, name="lesson"),
    path("school/", school.school, name="school"),
    path("lab/", lab.page, name="lab"),
    path("leaderboard/", never_cache(lobby.leaderboard), name="leaderboard"),
    path("language/", set_language, name="set_language"),
    path("words/<str:language>/", lobby.words, name="words"),
    path("favicon.ico", lobby.favicon),
    path("join/", never_cache(joining.join), name="join"),
    path("api/nickname/", never_cache(joining.suggest_name)),
    path("sign-in/", never_cache(sign_in.sign_in), name="sign_in"),
    path("sign-in/<slug:name>/", providers.leave, name="provider"),
    path("sign-in/<slug:name>/back/", providers.come_back, name="provider_back"),
    path("which-player/", providers.choose, name="provider_choice"),
    path("sign-out/", account_page.sign_out, name="sign_out"),
    path("account/", never_cache(account_page.account), name="account"),
    path("account/news/", never_cache(account_page.news)),
    path("account/news-read/", account_page.dismiss_notice, name="dismiss_notice"),
    path("carry-on/", recovery.own_link, name="carry_on"),
    path("back/<slug:token>/", recovery.open_link),
    path("back/<slug:token>/qr.svg", recovery.qr_code),
    path("history/", history_page.page, name="history"),
    path("history.csv", history_csv.download, name="history_csv"),
    path("t/<slug:slug>/", table_page.page, name="table"),
    path("t/<slug:slug>/place/", own_place.page, name="place"),
    path("t/<slug:slug>/tv/", table_page.tv_page, name="table_tv"),
    path("t/<slug:slug>/qr.svg", table_page.qr_code, name="qr_code"),
    path("t/<slug:slug>/standings.csv", private_tables.standings_csv, name="standings_csv"),
    path("t/<slug:slug>/log.csv", table_log.log_csv, name="log_csv"),
    *reports.urlpatterns,
    *clubs.urlpatterns,
    *guests.urlpatterns,
    *pictures.urlpatterns,
    path("api/tables/", table_page.public_tables),
    path("api/tables/<slug:slug>/people/", table_page.people),
    path("api/tables/<slug:slug>/odds/", table_page.odds),
    path("api/tables/<slug:slug>/invitation/", table_page.invitation),
    path("api/tables/<slug:slug>/standings/", private_tables.standings_json),
    path("api/tables/<slug:slug>/members/", private_tables.members),
    path("api/tables/<slug:slug>/door/", private_tables.door),
    path("api/tables/<slug:slug>/place/", own_place.status),
    path("tv/", tv.page, name="tv"),
    path("api/tv/", tv.status),
    path("stream/<slug:key>/", stream.page),
    path("api/tables/<slug:slug>/tv-address/", stream.address),
    path("practice/", never_cache(practice.start), name="practice"),
    path("host/", never_cache(private_tables.host), name="host"),
    path("code/", never_cache(private_tables.enter_code), name="code"),
    path("i/<slug:token>/", invited.accept, name="invitation"),
    re_path(r"^rounds/(?P<round_id>[0-9]{1,18})/$", never_cache(records.round_page), name="round"),
    re_path(r"^api/rounds/(?P<round_id>[0-9]{1,18})/$", records.round_record, name="round_record"),
    path("shoes/<slug:shoe_id>/", never_cache(records.shoe_page), name="shoe"),
    path("api/shoes/<slug:shoe_id>/", never_cache(records.shoe_record), name="shoe_record"),
    path("admin/", site.urls),
]

handler404 = "table.web.http.mistyped.not_found"
