from django.apps import AppConfig
from django.db.models.signals import pre_migrate
from django.utils import translation

from rackside.base.database import before_migration
from rackside.base.plain.i18n import translate_with


class SiteConfig(AppConfig):
    name = "rackside"

    def ready(self) -> None:
        translate_with(translation)
        pre_migrate.connect(before_migration)
