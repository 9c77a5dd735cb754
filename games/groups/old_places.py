"""Lets someone who has lost their browser ask for their old place, and another member answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta
from typing import Any, Generic, Protocol, TypeVar

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import look_alike
from ddzsite.common.refusals import RefusalError

from .models import PlaceRequest


class Named(Protocol):
    """A person's row in a group."""

    pk: Any
    user_id: Any
    nickname: Any


AnyPlace = TypeVar("AnyPlace", bound=Named)


class OldPlaces(ABC, Generic[AnyPlace]):
    """Holds one group's requests. Whoever asks or answers holds its lock, and tells its pages."""

    lasts = timedelta(minutes=10)  # a request that nobody answers, and likewise a refusal

    def __init__(self, group: str, claimable: Iterable[AnyPlace]) -> None:
        """Load a group's requests. Only the places that are `claimable` may be asked for."""
        self.group, self.claimable = group, {place.pk: place for place in claimable}
        self._stored = PlaceRequest.objects.filter(group=group)
        unexpired = self._stored.filter(expires_at__gt=timezone.now()).order_by("-is_refused", "pk")
        self.requests = [
            one for one in unexpired if one.is_refused or one.place_id in self.claimable
        ]
        self._open = [one for one in self.requests if not one.is_refused]

    @abstractmethod
    def answerer(self, place: AnyPlace) -> Named | None:
        """Return who is to say whether a place is the asker's, with no query."""

    @abstractmethod
    def move(self, place: AnyPlace, user: User) -> None:
        """Give the user a place and its results there, and nothing else of its owner's."""

    def ask(self, user: User, nickname: str) -> None:
        """Record the user's request for the place with a name, instead of any earlier one."""
        place = next(
            (one for one in self.claimable.values() if look_alike(one.nickname, nickname)), None
        )
        if place is None:
            raise RefusalError(_("There is no place under that name to ask for."))
        earlier = self._request_by(user.pk)
        if earlier and earlier.is_refused:
            raise RefusalError(_("The answer was no. You can join under another name."), 403)
        # Nobody could tell two askers apart, and the wrong one might get the yes.
        if any(one.place_id == place.pk and one != earlier for one in self._open):
            raise RefusalError(
                _("Someone else has asked for that place. Try again after the answer.")
            )
        if earlier is None or earlier.place_id != place.pk:
            withdraw(self.group, user)
            expires_at = timezone.now() + self.lasts
            self._stored.create(
                group=self.group, place_id=place.pk, user=user, expires_at=expires_at
            )

    def answer(self, user: User, request_id: int, *, agrees: bool) -> None:
        """Grant or refuse a request. One that is no longer open is left alone."""
        if (request := next((one for one in self._open if one.pk == request_id), None)) is None:
            return
        if not self._is_for(request, user.pk):
            raise RefusalError(_("That is not for you to answer."), 403)
        if agrees:
            request.delete()
            self.move(self.claimable[request.place_id], request.user)
        else:
            request.is_refused, request.expires_at = True, timezone.now() + self.lasts
            request.save()

    def context(self, user_id: int | None) -> dict[str, Any]:
        """Return what question.html and old_places.html show to a user. It makes no query."""
        question = next((one for one in self._open if self._is_for(one, user_id)), None)
        asked = self._request_by(user_id)
        asked_for = self.claimable.get(asked.place_id) if asked else None
        has_own = user_id and any(place.user_id == user_id for place in self.claimable.values())
        return {
            "question": question
            and {"id": question.pk, "name": self.claimable[question.place_id].nickname},
            "old_places": ()
            if has_own
            else self.claimable.values(),  # joining gives them their own
            "was_refused": asked and asked.is_refused,
            "asked_for": asked_for and asked_for.nickname,
            "answerer": asked_for and self.answerer(asked_for),
        }

    def timed_changes(self) -> Iterator[datetime]:
        """Yield the moments at which requests expire."""
        return (request.expires_at for request in self.requests)

    def _request_by(self, user_id: int | None) -> PlaceRequest | None:
        return next((one for one in self.requests if one.user_id == user_id), None)

    def _is_for(self, request: PlaceRequest, user_id: int | None) -> bool:
        answerer = self.answerer(self.claimable[request.place_id])
        return bool(user_id and answerer and answerer.user_id == user_id)


def choose_answerer(
    place: AnyPlace,
    members: Iterable[AnyPlace],
    *,
    runs_it: Callable[[AnyPlace], bool],
    has_gone: Callable[[AnyPlace], bool],
    knows_them: Callable[[AnyPlace], bool],
) -> AnyPlace | None:
    """Return who runs a group or, if they have gone or it is their place, the longest-standing.

    `members` come longest-standing first. Beyond the first, only one who knew the place's owner
    qualifies, or a stranger could join a quiet group and vouch for their own second browser.
    """
    others = sorted((one for one in members if one != place), key=lambda one: not runs_it(one))
    first = next((one for one in others if not runs_it(one)), None)
    fit = (one for one in others if runs_it(one) or one == first or knows_them(one))
    return min(fit, key=has_gone, default=None)


def withdraw(group: str, user: User) -> None:
    """Delete any open request of the user's to a group, as when they join it after all."""
    PlaceRequest.objects.filter(group=group, user=user, is_refused=False).delete()
