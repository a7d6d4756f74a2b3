from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class LexiconConfig(AppConfig):
    name = "lexicon"

    def ready(self) -> None:
        # A signal, where a data migration would not run again after the database is flushed.
        post_migrate.connect(import_module("lexicon.storage").add_practice_lists, sender=self)
