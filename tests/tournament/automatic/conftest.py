import pytest

from rackside.base.models import Level, Role, User
from tests.site.world import client_of
from tests.tournament.automatic.hall import Hall


@pytest.fixture
def hall(desk, monkeypatch):
    return Hall(desk, monkeypatch)


@pytest.fixture
def keeper(hall):
    """Makes a scorekeeper's client, once there is an event."""

    def make():
        user = User.objects.create_user("keeper")
        Role.objects.create(space=hall.event.space, user=user, level=Level.SCOREKEEPER)
        return client_of(user)

    return make
