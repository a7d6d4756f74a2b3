import pytest

from rackside.base.changes import COMMAND_LINE
from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from tests.made_up import played
from tournament.services.archive import dump_event, import_archive


@pytest.mark.parametrize(("limit", "held"), [("PLAYERS", 6), ("PAIRINGS", 9)])
def test_an_archive_past_a_limit_is_refused_unparsed(make_event, monkeypatch, limit, held):
    archive = dump_event(make_event(played(6, 3)))
    monkeypatch.setattr(limits, limit, held)
    import_archive(archive, COMMAND_LINE)
    monkeypatch.setattr(limits, limit, held - 1)
    with pytest.raises(Refusal, match=f"at most {held - 1}"):
        import_archive(archive + b"a parser would stop here", COMMAND_LINE)
