"""Solve my own: hands that a player sets up."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from ddzsite.common import is_htmx
from ddzsite.common.limits import Limit, client_address
from ddzsite.common.links import link_to
from ddzsite.common.refusals import RefusalError
from games.engine.cardplay import CardPlay
from games.engine.cards import DECK_RANKS, RANKS, Ranks
from games.engine.endgame import MOST_CARDS, Endgame, overdrawn_rank
from games.engine.typed_hands import MOST_CHARACTERS, UnreadableHandError, read_hand
from games.tables.display.typed_hands import explain
from games.tables.display.wording import play_name, rank_name
from games.workers.endgames import wake_solver

from .. import playing
from .. import wording as words
from ..typed import FIELDS, ONE_ON_ONE, own_address
from .collection import to_the_table
from .solving import solving

OWN_ENDGAMES = Limit("own endgames by address", 120, 10)


def _whole_hand(text: str) -> Ranks:
    """Return the 1 to 20 cards that the text names, or raise ValidationError with the cause."""
    try:
        hand = read_hand(text)
    except UnreadableHandError as error:
        raise forms.ValidationError(explain(error)) from None
    if not hand:
        raise forms.ValidationError(_("This hand has no cards."))
    if len(hand) > MOST_CARDS:
        message = _("This hand has %(cards)s cards, and can have at most %(most)s.")
        raise forms.ValidationError(message % {"cards": len(hand), "most": MOST_CARDS})
    return hand


class HandsForm(forms.Form):
    sides = forms.ChoiceField(
        label=gettext_lazy("Who plays"),
        choices=[
            (ONE_ON_ONE, gettext_lazy("One on one")),
            ("mine", gettext_lazy("I'm the landlord")),
            ("next", gettext_lazy("Next is landlord")),
            ("last", gettext_lazy("Last is landlord")),
        ],
        initial=ONE_ON_ONE,
        widget=forms.RadioSelect,
    )
    mine = forms.CharField(
        label=gettext_lazy("My hand"), max_length=MOST_CHARACTERS, required=False
    )
    next = forms.CharField(
        label=gettext_lazy("Next player"), max_length=MOST_CHARACTERS, required=False
    )
    last = forms.CharField(
        label=gettext_lazy("Last player"), max_length=MOST_CHARACTERS, required=False
    )

    def clean(self) -> None:
        if self.errors:
            return
        sides, hands = self.cleaned_data["sides"], []
        for name in FIELDS[:2] if sides == ONE_ON_ONE else FIELDS:
            try:
                hands.append(_whole_hand(self.cleaned_data[name]))
            except forms.ValidationError as error:
                self.add_error(name, error)
        if rank := overdrawn_rank(hands):
            message = _("The hands hold %(held)s of “%(rank)s”, and a deck has only %(deck)s.")
            counts = {"held": "".join(hands).count(rank), "deck": DECK_RANKS.count(rank)}
            raise forms.ValidationError(message % {"rank": rank_name(rank), **counts})
        if not self.errors:
            self.endgame = Endgame.from_ranks(hands, FIELDS.index(sides) if sides in FIELDS else 0)

    def problems(self) -> list[str]:
        named = [(field.label, problem) for field in self for problem in field.errors]
        told = _("%(field)s: %(problem)s")
        return [
            *(told % {"field": label, "problem": problem} for label, problem in named),
            *map(str, self.non_field_errors()),
        ]


@never_cache
def set_up(request: HttpRequest) -> HttpResponse:
    """The hands are in the address, so a position has a link."""
    form = HandsForm(request.GET if "sides" in request.GET else None)
    context: dict[str, Any] = {"form": form, "keys": list(map(rank_name, RANKS))}
    if not form.is_bound:
        wake_solver()
    elif form.is_valid():
        try:
            context |= _verdict(request, form.endgame)
        except RefusalError as refusal:
            form.add_error(None, str(refusal))
    is_part = is_htmx(request)
    return render(request, "puzzles/verdict.html" if is_part else "puzzles/own.html", context)


@solving()
def _verdict(request: HttpRequest, endgame: Endgame) -> dict[str, Any]:
    OWN_ENDGAMES.spend(client_address(request))
    wins, line = playing.analyse(endgame.position, playing.WHOLE_LINE)
    address = own_address(endgame.position)
    return {
        "link": link_to(request, address),
        "hands": words.named_hands(endgame),
        "wins": list(map(play_name, wins)),
        "moves": words.listed(CardPlay(endgame.hands), endgame.landlord, line),
        "query": address.partition("?")[2],
    }


@require_POST
@solving()
def play(request: HttpRequest) -> HttpResponse:
    form = HandsForm(request.GET)
    if not form.is_valid():
        raise RefusalError(" ".join(form.problems()), 400)
    OWN_ENDGAMES.spend(client_address(request))
    playing.analyse(form.endgame.position)  # or the defence could not be perfect
    return to_the_table(request, form.endgame)
