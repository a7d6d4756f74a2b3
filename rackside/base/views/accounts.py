"""Signing in, opening an account by a link, and one's own account."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash, views
from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import NON_FIELD_ERRORS, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from rackside.base import accounts, logins
from rackside.base.access import signed_in
from rackside.base.account_forms import AccountForm, LoginForm, PasswordForm
from rackside.base.models import Invitation, Level, User
from rackside.base.web import actor, posted, refusals_to


class Login(views.LoginView):
    template_name = "accounts/login.html"
    form_class = LoginForm
    extra_context = {"needs_first_account": accounts.needs_first_account}

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return logins.sign_in(self.request, form.get_user(), self.get_success_url())

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "throttled"):
            response.status_code = 429
        return response


@never_cache
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    link = reverse("first-account", args=[token])
    if not constant_time_compare(link, accounts.first_link() or ""):
        return dead_link(request)
    form = AccountForm(posted(request))
    if form.is_valid():
        with refusals_to(form):
            user = form.save(commit=False)
            accounts.make_administrator(user)
            return logins.sign_in(request, user, "home")
    page = {
        "title": _("Welcome to Rackside"),
        "lead": _("Make the first director’s account. It is also the site’s administrator."),
        "submit": _("Make my account"),
    }
    return render(request, "base/form.html", {"form": form, **page})


@never_cache
def join_site(request: HttpRequest, token: str) -> HttpResponse:
    invitation = accounts.open_invitations(None).filter(token=token).first()
    if invitation is None:
        return dead_link(request)
    return join(request, invitation, _("You are invited to direct events here"), reverse("home"))


def join(request: HttpRequest, invitation: Invitation, title: str, then: str) -> HttpResponse:
    """The page of an open invitation, for someone who is signed in or has no account yet."""
    user = request.user if isinstance(request.user, User) else None
    if user and accounts.adds_nothing(invitation, user):
        messages.info(request, _("You have no need of that link, so it is still open for another."))
        return redirect(then)
    form = AccountForm(posted(request))
    if request.method == "POST" and (user or form.is_valid()):
        user = user or form.save(commit=False)
        accounts.accept(invitation, user)
        return logins.sign_in(request, user, then)
    return render(request, "accounts/join.html", {"form": form, "title": title})


def dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/dead_link.html", status=404)


@never_cache
def account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = PasswordForm(user, posted(request))
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, _("Your password is changed. Other devices are signed out."))
        return redirect("account")
    page: dict[str, object] = {"form": form, "title": _("Your account")}
    if user.is_superuser:
        page["invitations"] = accounts.open_invitations(None)
        page["directors"] = User.objects.filter(may_create=True).order_by("username")
    return render(request, "accounts/account.html", page)


@require_POST
def site_invitations(request: HttpRequest) -> HttpResponse:
    if not signed_in(request).is_superuser:
        raise PermissionDenied
    if "withdraw" in request.POST:
        accounts.open_invitations(None).filter(pk=request.POST["withdraw"]).delete()
    else:
        accounts.invite(None, Level.DIRECTOR, actor(request))
    return redirect(reverse("account") + "#invitations")
