"""The `rackside` command, with one more route: /empty/, first of all and doing nothing."""

import os
from importlib import import_module

import django
from django.http import HttpResponse
from django.urls import path

from rackside.cli import main

# Out here, so that a child process that is spawned and not forked has the route as well.
os.environ["DJANGO_SETTINGS_MODULE"] = "rackside.settings"
django.setup()
import_module("rackside.urls").urlpatterns.insert(0, path("empty/", lambda _: HttpResponse()))

if __name__ == "__main__":
    main()
