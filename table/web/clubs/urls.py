from django.urls import path, re_path

from table.web.clubs import calendar, club_page, lasting_link, managing, records

urlpatterns = [
    path("t/<slug:slug>/club/", club_page.page, name="club"),
    path("t/<slug:slug>/club/coming/", club_page.say_coming, name="club_coming"),
    path("t/<slug:slug>/club/manage/", managing.page, name="club_manage"),
    path("t/<slug:slug>/club/link/", lasting_link.own, name="club_link"),
    path("t/<slug:slug>/club/games/", records.past_games, name="club_games"),
    path("t/<slug:slug>/club/members/", records.members, name="club_members"),
    re_path(r"^t/(?P<slug>[-\w]+)/club/members/(?P<player>[0-9]{1,18})/$", records.member, name="club_member"),
    re_path(r"^t/(?P<slug>[-\w]+)/club/seasons/(?P<number>[0-9]{1,9})/$", records.season, name="club_season"),
    path("api/tables/<slug:slug>/club/", calendar.next_games),
    re_path(r"^calendar/(?P<member>[0-9]{1,18})-(?P<signature>[0-9a-f]{32})\.ics$", calendar.feed),
    path("me/<slug:link>/", lasting_link.open_link),
    path("me/<slug:link>/qr.svg", lasting_link.qr_code),
]
