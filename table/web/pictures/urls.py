from django.urls import URLPattern, path

from table.web.pictures import gallery_page, serving

urlpatterns: list[URLPattern] = [
    path("t/<slug:slug>/pictures/", gallery_page.page, name="pictures"),
    path("t/<slug:slug>/pictures/<slug:name>/", serving.picture, name="picture"),
]
