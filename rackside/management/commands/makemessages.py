from typing import Any

from django.core.management.commands import makemessages


class Command(makemessages.Command):
    help = "Bring the translations' catalogues up to date with the source."
    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=phrase"]

    def handle(self, *args: Any, **options: Any) -> None:
        options["ignore_patterns"] += ["tests", "benchmarks"]
        tidy = {"add_location": "never", "no_obsolete": True, "no_wrap": True}
        super().handle(*args, **options | tidy)
