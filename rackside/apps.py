from django.apps import AppConfig
from django.utils import translation

from rackside.base.plain.i18n import translate_with


class SiteConfig(AppConfig):
    name = "rackside"

    def ready(self) -> None:
        translate_with(translation)
