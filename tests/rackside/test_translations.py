"""The catalogues against the source. `docs/translating.md` says how to bring them level."""

import json
import os
import re
import shutil
from pathlib import Path

import polib
import pytest
from django.core.management import call_command

from rackside.base.plain.build import FOLDERS
from tests.pages import Reading

ROOT = Path(__file__).parents[2]
CATALOGUES = sorted(ROOT.glob("rackside/locale/*/LC_MESSAGES/django.po"))
FIELD_OR_MARKUP = re.compile(r"%(?:\(\w+\))?[-+.\d]*[a-z%]|<[^>]+>")
TAG_OR_MARKED = re.compile(
    r"{% block(?:translate| body_class).*?{% endblock(?:translate)? %}|{%.*?%}|{{.*?}}|{#.*?#}",
    re.DOTALL,
)
SAME_IN_ANY_LANGUAGE = {"rackside", "api", "gcg"}


@pytest.fixture(scope="module", params=CATALOGUES, ids=lambda path: path.parents[1].name)
def catalogue(request):
    return polib.pofile(request.param)


def translations(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def messages(catalogue):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in catalogue}


@pytest.mark.skipif(not (shutil.which("xgettext") or os.environ.get("CI")), reason="needs gettext")
def test_the_catalogue_has_every_marked_string_and_no_other(
    catalogue, tmp_path, settings, monkeypatch
):
    for folder in FOLDERS:  # a copy, since the command writes beside the source
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    settings.LOCALE_PATHS = [tmp_path / "rackside" / "locale"]
    call_command("makemessages", all=True, verbosity=0)
    assert messages(polib.pofile(tmp_path / catalogue.fpath.relative_to(ROOT))) == messages(
        catalogue
    )


def test_what_a_release_stored_is_still_translated(catalogue):
    for archive in ROOT.glob("tests/fixtures/*/*.json"):
        stored = {past["summary"]["text"] for past in json.loads(archive.read_bytes())["history"]}
        assert stored <= {entry.msgid for entry in catalogue}


def test_no_translation_is_empty_or_fuzzy(catalogue):
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []


def test_a_translation_keeps_the_fields_and_markup_of_its_original(catalogue):
    for entry in catalogue:
        for original, text in zip(
            (entry.msgid, entry.msgid_plural), translations(entry), strict=False
        ):
            assert set(FIELD_OR_MARKUP.findall(text)) == set(FIELD_OR_MARKUP.findall(original))
            assert '"' not in FIELD_OR_MARKUP.sub("", text), "it may stand in an attribute"


def test_the_compiled_catalogue_is_not_behind(catalogue):
    compiled = polib.mofile(catalogue.fpath.with_suffix(".mo"))
    assert {(e.msgctxt, e.msgid): translations(e) for e in compiled} == {
        (e.msgctxt, e.msgid): translations(e) for e in catalogue
    }


def test_no_template_has_text_that_is_not_marked():
    for path in (ROOT / "templates").rglob("*.html"):
        html = TAG_OR_MARKED.sub(" ", path.read_text(encoding="utf-8"))
        assert Reading(html).words <= SAME_IN_ANY_LANGUAGE, path
