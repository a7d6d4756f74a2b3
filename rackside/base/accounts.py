"""The first account, invitations by link, and the roles that they give."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string, salted_hmac
from django.utils.translation import gettext as _

from rackside.base.access import level_of
from rackside.base.changes import Actor, change
from rackside.base.models import Invitation, Level, Role, Space, User
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.values import new_id

INVITATION_LIFE = timedelta(days=14)


def needs_first_account() -> bool:
    return not User.objects.exists()


def first_link() -> str | None:
    """The path that makes the administrator, for the console. It dies with the first account."""
    token = salted_hmac("first account", "", algorithm="sha256").hexdigest()[:32]
    return reverse("first-account", args=[token]) if needs_first_account() else None


@transaction.atomic
def make_administrator(user: User) -> None:
    if not needs_first_account():
        raise Refusal(_("The first account has been made already. Please sign in."))
    user.is_superuser = True
    user.save()


def find_user(name: str) -> User | None:
    """Whatever the case, since a phone begins every name with a capital."""
    return User.objects.filter(username__iexact=name).first()


def reset_password(user: User) -> str:
    """Give `user` a new random password, which signs them out everywhere."""
    unmistakable = "abcdefghjkmnpqrstuvwxyz23456789"
    password = "-".join(get_random_string(4, unmistakable) for _part in range(3))
    user.set_password(password)
    user.save(update_fields=["password"])
    return password


def open_invitations(space: Space | None) -> QuerySet[Invitation]:
    return Invitation.objects.filter(space=space, expires__gt=timezone.now()).order_by("expires")


def invite(space: Space | None, level: Level, actor: Actor) -> Invitation:
    """Kept out of the change log, which must hold no token. A form sent twice makes one link."""
    Invitation.objects.filter(expires__lte=timezone.now()).delete()
    fresh = {"token": secrets.token_urlsafe(24), "expires": timezone.now() + INVITATION_LIFE}
    return Invitation.objects.get_or_create(
        pk=actor.key or new_id(), space=space, level=level, defaults=fresh
    )[0]


def adds_nothing(invitation: Invitation, user: User) -> bool:
    """Has `user` all that it would give? Then it stays open for whoever it was meant for."""
    if invitation.space is None:
        return user.may_create
    return (level_of(user, invitation.space) or Level.READER) >= invitation.level


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    """Use up `invitation`. The user may be new, and is saved only if it is still open."""
    if not open_invitations(invitation.space).filter(pk=invitation.pk).delete()[0]:
        raise Refusal(_("This link has been used or has run out. Ask for a new one."))
    user.may_create = invitation.level == Level.DIRECTOR or (bool(user.pk) and user.may_create)
    user.save()
    if invitation.space:
        set_role(invitation.space, Actor(user.username), user, Level(invitation.level))


def set_role(space: Space, actor: Actor, user: User, level: Level | None) -> None:
    """Give, change or take away a role."""
    with change(space, actor, _role_summary(user.username, level)) as log:
        role = space.roles.filter(user=user).first()
        changed = _("Not saved: somebody has just changed the role of %(name)s.")
        actor.expect(str(role and role.level), changed % {"name": user.username})
        if role and role.level == Level.DIRECTOR and level is not Level.DIRECTOR:
            space.invitations.all().delete()  # they could see these links, and come back by one
        if level is Level.DIRECTOR:
            User.objects.filter(pk=user.pk).update(may_create=True)
        if role and level:
            log.update(role, level=level)
        elif role:
            log.delete(role)
        elif level:
            log.create(Role(space=space, user=user, level=level))


def _role_summary(name: str, level: Level | None) -> Phrase:
    if level is Level.DIRECTOR:
        return phrase("%(name)s became a director", name=name)
    if level is Level.SCOREKEEPER:
        return phrase("%(name)s became a scorekeeper", name=name)
    return phrase("%(name)s left the staff", name=name)
