import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def _small_manual(settings, tmp_path):
    settings.FILES = tmp_path
    (tmp_path / "docs" / "images").mkdir(parents=True)
    pages = {
        "docs/README.md": "# Manual\n\n[Byes](byes.md#who) ![The desk](images/desk.png)",
        "docs/byes.md": "# Byes\n\n## Who\n\n| Round | Año |\n|--:|---|\n| 1 | [x](README.md) |",
        "docs/images/desk.png": "a picture",
        "outside.png": "not of the manual",
    }
    for name, text in pages.items():
        (tmp_path / name).write_text(text, encoding="utf-8")


@pytest.mark.usefixtures("_small_manual")
def test_links_and_pictures_lead_to_the_site(client):
    assert 'href="/manual/byes/#who"' in client.get("/manual/").text
    assert 'src="/manual/images/desk.png"' in client.get("/manual/").text
    assert client.get("/manual/images/desk.png").getvalue() == b"a picture"


@pytest.mark.usefixtures("_small_manual")
def test_a_table_scrolls_and_has_no_inline_style(client):
    page = client.get("/manual/byes/").text
    assert re.search(r'class="scroll"[^>]*>\s*<table', page)
    assert "Año" in page
    assert 'id="who"' in page
    assert "style=" not in page


@pytest.mark.usefixtures("_small_manual")
@pytest.mark.parametrize("name", ["missing/", "../outside.png", "images/../../outside.png"])
def test_nothing_else_is_served(client, name):
    assert client.get(f"/manual/{name}").status_code == 404


@pytest.mark.parametrize("file", sorted(path.stem for path in DOCS.glob("*.md")))
def test_every_link_in_the_manual_leads_somewhere(client, db, file):
    article = re.search("<article.*</article>", client.get(f"/manual/{file}/").text, re.S)[0]
    for path, anchor in re.findall(r'(?:href|src)="(/[^"#]*)#?([^"]*)"', article):
        response = client.get(path)
        assert response.status_code in (200, 302), path
        assert not anchor or f'id="{anchor}"' in response.text, anchor
