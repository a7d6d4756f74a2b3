"""The catalogues against the source. `python -m rackside.locale.catalogue` brings them level."""

import re

import polib
import pytest

from rackside.locale.catalogue import CATALOGUES, ROOT, Message, marked, marked_in, refresh
from tests.pages import Reading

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


def test_the_catalogue_has_every_marked_string_and_no_other(catalogue):
    assert set(map(Message.of, catalogue)) == set(marked())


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


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", 'f"{_(\'Bye\')}", ngettext("game", "games", 2), pgettext("tab", "Won"), _(other)'),
        (
            "a.html",
            '{% link _("Bye") %}{% blocktranslate count n=2 %}game{% plural %}games'
            '{% endblocktranslate %}{% translate "Won" context "tab" %}{# _("other") #}',
        ),
    ],
)
def test_each_way_of_marking_is_found(tmp_path, name, source):
    (tmp_path / name).write_text(source, encoding="utf-8")
    expected = [Message("Bye"), Message("game", "games"), Message("Won", context="tab")]
    assert list(marked_in(tmp_path / name)) == expected


def test_a_refresh_keeps_adds_and_drops(tmp_path):
    path = tmp_path / "django.po"
    path.write_bytes(CATALOGUES[0].read_bytes())
    missing = refresh(path, [Message("Rack"), Message("Unheard of")])
    assert [entry.msgid for entry in missing] == ["Unheard of"]
    assert [entry.msgstr for entry in polib.mofile(tmp_path / "django.mo")] == ["Atril"]
