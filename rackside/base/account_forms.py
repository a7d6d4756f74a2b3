"""The forms that open an account, sign in and change a password."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from rackside.base import logins
from rackside.base.accounts import find_user
from rackside.base.models import User
from rackside.base.throttle import Throttled

PASSWORD_HELP = _("Eight characters or more. A few words in a row make a good one.")


class LoginForm(auth_forms.AuthenticationForm):
    request: HttpRequest
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": _("That username and password do not match. Please try again."),
    }

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        user = find_user(typed)
        return user.username if user else typed.lower()

    def clean(self) -> dict[str, Any]:
        try:
            with logins.attempt(self.request, self.cleaned_data.get("username", "")):
                return super().clean()
        except Throttled as refusal:
            raise forms.ValidationError(str(refusal), code="throttled") from refusal


class AccountForm(auth_forms.UserCreationForm[User]):
    class Meta(auth_forms.UserCreationForm.Meta):
        model = User
        help_texts = {
            "username": _("With no spaces. It stands beside your changes in the history.")
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].help_text = ""


class PasswordForm(auth_forms.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""
