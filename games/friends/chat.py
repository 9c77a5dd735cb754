"""Passes on what is said at a friends' table: set phrases, and who has come or gone."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, override

from ddzsite.common.refusals import RefusalError
from games.models import Outcome

from .models import ChatLine, Member, Room
from .rooms import locked, tell_pages

SHOWN_FOR = timedelta(seconds=12)
PHRASES_WHILE_SHOWN = 3
PHRASES = {
    "hello": gettext_lazy("Hello, everyone!"),
    "nice": gettext_lazy("Well played!"),
    "team": gettext_lazy("Great teamwork!"),
    "think": gettext_lazy("Let me think…"),
    "oops": gettext_lazy("Oops, sorry!"),
    "again": gettext_lazy("One more game?"),
    "slow": gettext_lazy("Hurry up, my tea is going cold!"),
    "bomb": gettext_lazy("Careful, I might have a bomb."),
    "side": gettext_lazy("Whose side are you on?"),
    "luck": gettext_lazy("Were those cards dealt or picked?"),
    "stay": gettext_lazy("No running off with your winnings!"),
    "soon": gettext_lazy("Back in a moment!"),
    "thumb": "👍",
    "laugh": "😄",
    "wow": "😮",
    "cry": "😭",
}
EVENTS = {
    "arrived": gettext_lazy("%(name)s has arrived"),
    "left": gettext_lazy("%(name)s has left"),
    "removed": gettext_lazy("%(name)s was taken off the table"),
    "seated": gettext_lazy("%(name)s takes a seat"),
    "gave_way": gettext_lazy("%(name)s gives way"),
    "host": gettext_lazy("%(name)s is now the host"),
    "shows": gettext_lazy("%(name)s shows %(other)s their hand"),
}


@transaction.atomic
def say(member: Member, phrase: str) -> None:
    room = locked(member.room)
    if member.user.seen_hands.filter(game__room=room, game__outcome=Outcome.UNDER_WAY).exists():
        raise RefusalError(_("You have seen a hand, so you can't speak until this deal ends."), 403)
    said = [line for line in recent_lines(room) if line.user_id == member.user_id]
    if sum(line.key in PHRASES for line in said) >= PHRASES_WHILE_SHOWN:
        raise RefusalError(_("Not so fast: wait a moment to speak again"), 429)
    report(member, phrase)


def report(member: Member, key: str, other: str = "") -> None:
    """Store a phrase or an event of a member's, and send it to the room in every language."""
    ChatLine.objects.filter(at__lt=timezone.now() - SHOWN_FOR, room=member.room_id).delete()
    line = ChatLine.objects.create(
        room_id=member.room_id, user_id=member.user_id, name=member.nickname, other=other, key=key
    )
    texts = {}
    for language, _name in settings.LANGUAGES:
        with override(language):
            texts[language] = {"bubble": str(PHRASES.get(key, "")), "line": worded(line)}
    tell_pages(member.room_id, type="said", user=member.user_id, texts=texts)


def recent_lines(room: Room) -> list[ChatLine]:
    now = timezone.now()
    return list(room.chat.filter(at__range=(now - SHOWN_FOR, now)))


def worded(line: ChatLine) -> str:
    if line.other:  # two whole names would not fit a phone's one line
        name, other = (Truncator(one).chars(8) for one in (line.name, line.other))
        return str(EVENTS[line.key]) % {"name": name, "other": other}
    if line.key in EVENTS:
        return str(EVENTS[line.key]) % {"name": line.name}
    return _("%(name)s: %(phrase)s") % {"name": line.name, "phrase": PHRASES[line.key]}
