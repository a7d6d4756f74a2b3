"""What users stored with a release opens, whole, in every later one.

Each folder of `tests/fixtures` was made by the release of its name, and is never changed. Its event
has a result from final racks, a tie, a bye, a forfeit, a game being recorded, a report and a draft.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

RELEASES = sorted((Path(__file__).parents[1] / "fixtures").iterdir())
STANDINGS = """\
division,rank,name,wins,losses,spread,firsts,seconds
A,1,Bram Birch,2.5,0.5,122,1,1
A,2,Ada Alder,1.5,0.5,150,1,1
A,3,Edie Egret,1,1,0,1,0
A,4,Dov Dunlin,1,1,-22,0,1
A,5,Zoë Peña,1,1,-100,1,0
B,1,Otis Osier,0,0,0,0,0
B,1,Pia Plover,0,0,0,0,0
"""

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def holds(new, old):
    """Whether `new` has all of `old`. A later release may add columns and rows."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(holds(new.get(key), old[key]) for key in old)
    if isinstance(old, list):
        return len(new) >= len(old) and all(any(holds(a, b) for a in new) for b in old)
    return new == old


def archive(file):
    """Without its ids, which an import replaces, and its version."""
    text = re.sub(r'"[0-9a-f]{16}"', '"id"', file.read_text(encoding="utf-8"))
    return json.loads(text) | {"version": None}


def check_whole(manage, release, tmp_path):
    assert manage("standings", "maple-open").stdout == STANDINGS
    manage("export_event", "maple-open", tmp_path / "again.json")
    assert holds(archive(tmp_path / "again.json"), archive(release / "maple-open.json"))


def test_its_data_folder_opens(release, site, manage, tmp_path):
    shutil.copytree(release / "data", site.folder, dirs_exist_ok=True)
    check_whole(manage, release, tmp_path)
    assert manage("judge", "Tiny", "winter").stdout == "ACCEPTABLE\n"
    look = """
from django.test import Client
from games.models import Record
client = Client()
assert client.login(username="director", password="seven tiles on a rack")
pages = ["desk", "history", "staff", "reports", "d/1/round/4", "d/1/plan", "d/1/prizes"]
print({client.get(f"/e/maple-open/{page}/").status_code for page in pages})
print([record.replay().scores for record in Record.objects.all()])
"""
    assert manage("shell", "-v0", "-c", look).stdout == "{200}\n[(26, 10), (26, 10)]\n"


def test_its_archive_imports(release, manage, tmp_path):
    (tmp_path / "tiny.txt").write_text("QI\nWINTER\nTRAIN\n")
    manage("load_lexicon", "Tiny", tmp_path / "tiny.txt")
    assert manage("import_event", "maple-open", release / "maple-open.json").stderr == ""
    check_whole(manage, release, tmp_path)


def test_every_address_that_it_served_answers(release, site, manage):
    shutil.copytree(release / "data", site.folder, dirs_exist_ok=True)
    manage("standings", "maple-open")
    script = Path(__file__).with_name("every_address.py").read_text(encoding="utf-8")
    listed = Path(__file__).with_name(f"addresses-{release.name}.txt")
    walk = manage("shell", "-v0", "-c", script, ADDRESSES=str(listed))
    assert (walk.stdout, walk.stderr) == ("", "")
