from django.urls import path, re_path

from table.web.reports import results

urlpatterns = [
    path("t/<slug:slug>/results/", results.page, name="results"),
    re_path(r"^t/(?P<slug>[-\w]+)/results/(?P<number>[0-9]{1,9})/$", results.page, name="results"),
    re_path(r"^t/(?P<slug>[-\w]+)/results/(?P<number>[0-9]{1,9})\.csv$", results.download, name="results_csv"),
    re_path(
        r"^t/(?P<slug>[-\w]+)/results/(?P<number>[0-9]{1,9})\.xlsx$", results.download_workbook, name="results_xlsx"
    ),
]
