"""The answers to the errors that views let through."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin

from rackside.base.access import LoginNeeded
from rackside.base.changes import DuplicateRequest
from rackside.base.plain.errors import Refusal
from rackside.base.web import previous_page


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, LoginNeeded):
            wanted = request.get_full_path() if request.method == "GET" else previous_page(request)
            return redirect_to_login(wanted)
        if isinstance(error, ObjectDoesNotExist):  # removed since the request first read it
            raise Http404 from error
        if not isinstance(error, Refusal):
            return None
        if (
            request.method != "POST"
            or "HX-Request" in request.headers
            or "X-Live" in request.headers
        ):
            return render(request, "base/refusal.html", {"refusal": error}, status=422)
        level = messages.INFO if isinstance(error, DuplicateRequest) else messages.ERROR
        messages.add_message(request, level, str(error))
        return redirect(previous_page(request))
