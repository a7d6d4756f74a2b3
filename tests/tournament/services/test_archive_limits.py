import json

import pytest

from rackside.base.changes import COMMAND_LINE
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from tests.made_up import played
from tournament.services.archive import dump_event, import_archive


@pytest.mark.parametrize(("limit", "held"), [("PLAYERS", 6), ("PAIRINGS", 9)])
@pytest.mark.parametrize("saved", [{}, {"sort_keys": True}, {"separators": (" ,", " : ")}])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_archive_past_a_limit_is_refused_unparsed(
    make_event, monkeypatch, limit, held, saved, encoding
):
    archive = json.dumps(json.loads(dump_event(make_event(played(6, 3)))), **saved)
    monkeypatch.setattr(limits, limit, held)
    import_archive(archive.encode(encoding), COMMAND_LINE)
    monkeypatch.setattr(limits, limit, held - 1)
    with pytest.raises(Refusal, match=f"at most {held - 1}"):
        import_archive(f"{archive} a parser would stop here".encode(encoding), COMMAND_LINE)
