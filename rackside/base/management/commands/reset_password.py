from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from rackside.base import accounts
from rackside.base.commands import SiteCommand
from rackside.base.models import User
from rackside.base.plain.errors import Refusal


class Command(SiteCommand):
    help = "Give an account a new random password, and print it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, username: str, **options: Any) -> None:
        if accounts.needs_first_account():
            raise Refusal(_("There are no accounts yet. “serve” prints the link that makes one."))
        user = accounts.find_user(username)
        if user is None:
            names = User.objects.order_by("username").values_list("username", flat=True)
            raise Refusal(
                _("There is no account “%(name)s”. The accounts are: %(names)s.")
                % {"name": username, "names": ", ".join(names)}
            )
        self.stdout.write(accounts.reset_password(user))
        self.warn(_("Sign in with this password, then change it on your account’s page."))
