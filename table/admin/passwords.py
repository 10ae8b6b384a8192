"""Setting an operator's password, one's own or another's."""

from typing import Any

from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from table.admin.repeats import recording
from table.services.common import audit_log
from table.services.identity import operators


def password_page(request: HttpRequest, form: Any, context: dict[str, Any]) -> HttpResponse:
    if not form.is_valid():
        return render(request, "admin/action.html", context | {"form": form, "button": "Save the password"})
    user = form.save(commit=False)
    with recording(request) as answer:
        operators.store_password(audit_log.operator(request.user), user)
        if user == request.user:
            update_session_auth_hash(request, user)
            request.session.save()
        return answer.redirect("admin:index", f"The password of {user} has been changed.")
