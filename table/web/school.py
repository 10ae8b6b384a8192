"""The first lesson and the dealer's school. Both run in the browser and need no nickname."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from table.web.lobby import drawing_table


def lesson(request: HttpRequest) -> HttpResponse:
    return render(request, "lesson.html", {"drawing_table": drawing_table()})


def school(request: HttpRequest) -> HttpResponse:
    return render(request, "school.html", {"drawing_table": drawing_table()})
