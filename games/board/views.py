"""Serves the board, playing on from its position, and the opening of records."""

from contextlib import suppress
from typing import Any, NamedTuple

from django.contrib import messages
from django.forms import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import ensure_user, known_user
from ddzsite.common import is_htmx
from ddzsite.common.limits import Limit, client_address
from ddzsite.common.links import link_to
from ddzsite.common.refusals import RefusalError
from games.coach.reviews import answer
from games.engine.cards import SEATS, arranged, ranks_of
from games.engine.endgame import with_suits
from games.engine.fields import MOST_BYTES
from games.engine.plays import Play
from games.engine.position import BidPosition, PlayPosition, Position
from games.models import Game, GameKind
from games.replay import reading
from games.tables.capacity import NEW_GAMES, capacity
from games.tables.display.names import sentence, short_name
from games.tables.display.wording import marked
from games.tables.typed_cards import keys, problems_of
from games.workers import judgements

from . import records, storing, wording
from .forms import BIDDING, PASS, PositionForm
from .own_hands import refuse_own_hand, refuse_own_position
from .typed_plays import SeveralReadingsError

QUESTIONS = Limit("board by address", 600, 10)
EDITS = Limit("board edits by address", 3000, 10)
RECORDS_LISTED = 10


class Entry(NamedTuple):
    who: str
    what: str


@never_cache
def board(request: HttpRequest) -> HttpResponse:
    """Show the board. `do` edits its plays, and without that, any position is answered.

    The address holds the whole position, so a repeated request does no harm.
    """
    form = PositionForm({"sides": BIDDING} | request.GET.dict())
    context: dict[str, Any] = {"keys": keys()}
    if not form.is_valid():
        context["problems"] = problems_of(form)
    else:
        try:
            if "do" in request.GET:
                EDITS.spend(client_address(request))
                _edit(form, form.cleaned_data["do"])
            elif request.GET:
                context |= _advise(request, form)
        except SeveralReadingsError as error:
            context["readings_offered"] = [_offer(play) for play in error.plays]
        except ValidationError as error:
            context["problems"] = error.messages
        except RefusalError as refusal:
            context |= {"problems": [str(refusal)], "way_out": refusal.link}
        context |= _course(form)
    if is_htmx(request):
        return render(request, "board/changes.html", context)
    return render(
        request, "board/board.html", context | {"form": PositionForm(form.shown(), label_suffix="")}
    )


def _edit(form: PositionForm, action: str) -> None:
    """Undo a play, add the one that is typed, or add the one that a button names."""
    if action == "undo":
        form.undo()
    elif action:
        form.enter(form.cleaned_data["said"] if action == "add" else action)
        form.cleaned_data["said"] = ""


def _offer(play: Play) -> tuple[str, str]:
    """Return the name of a button that enters a play, and its `do`."""
    return sentence(short_name(play)), f"{play.spent}={play.ranks}" if play.ranks else PASS


def _course(form: PositionForm) -> dict[str, Any]:
    """Return the template context for the list of plays, and for whoever is next."""
    landlord = form.landlord or 0
    names, typed = wording.seat_names(landlord), form.typed_plays
    with suppress(ValidationError):  # the rest are listed as typed, so that they can be undone
        for index, play in enumerate(form.each_play()):
            typed[index] = sentence(short_name(play))
    turn = (landlord + len(typed)) % 3
    return {
        "entries": [Entry(names[(landlord + n) % 3], what) for n, what in enumerate(typed)],
        "to_play": _("%(who)s plays") % {"who": names[turn]} if turn else _("You play"),
        "plays": form.cleaned_data["plays"],
        "cards": form.cards_in_hand(),
        "is_said_taken": not form.cleaned_data["said"],
        "address": form.address(),
    }


def _advise(request: HttpRequest, form: PositionForm) -> dict[str, Any]:
    """Return the context for the answer. Typed cards are another's play, or the asker's idea."""
    landlord, said = form.landlord, form.cleaned_data["said"]
    if said and landlord is not None and (landlord + len(form.typed_plays)) % 3:
        _edit(form, "add")
    position = _allowed_position(request, form)
    names, asker = wording.seat_names(landlord), client_address(request)
    context: dict[str, Any] = {
        "link": link_to(request, form.address()),
        "query": form.address().partition("?")[2],
        "hand": marked(
            with_suits([position.hand])[0], "" if landlord is None else form.wild_played
        ),
    }
    if not isinstance(position, PlayPosition):
        verdict = answer(judgements.weigh_stakes(position, asker))
        context["advice"] = wording.advice_on_stakes(position, verdict)
    elif turn := (position.landlord + len(position.plays)) % 3:
        context["waiting_for"] = names[turn]
    else:
        compare = form.considered(position)
        found = answer(judgements.analyse(position, compare, asker))
        context["advice"] = wording.advice_on_play(position, found, compare)
        context["follow"] = _offer(found.advice)[1]
    if not isinstance(position, BidPosition):
        context["readings"] = reading.read(request, position, names)
    return context


def _allowed_position(request: HttpRequest, form: PositionForm) -> Position:
    QUESTIONS.spend(client_address(request))
    position = form.position()
    refuse_own_position(known_user(request), position)
    return position


@require_POST
def play_on(request: HttpRequest) -> HttpResponse:
    """Start an unscored game from the position in the address, with the hidden hands guessed."""
    form = PositionForm(request.GET)
    if not form.is_valid():
        raise RefusalError(" ".join(problems_of(form)), 400)
    try:
        position = _allowed_position(request, form)
    except ValidationError as error:
        raise RefusalError(error.messages[0], 400) from None
    capacity.refuse_if_full()
    if isinstance(position, BidPosition):
        state = storing.dealt_around(position)
    else:
        position = reading.as_play_position(position)
        hands = answer(judgements.guess_hands(position, client_address(request)))
        state = storing.played_out(position, hands)
    user = ensure_user(request)
    NEW_GAMES.spend(user.pk)
    messages.info(request, _("The cards that you didn't give are a guess. Nothing is scored."))
    return redirect(storing.start_practice(user, state))


@never_cache
def open_record(request: HttpRequest) -> HttpResponse:
    """Show the form for a record or, once it is posted, ask which game and seat, and open it."""
    if request.method != "POST":
        user = known_user(request)
        imported = Game.objects.filter(kind=GameKind.IMPORTED, seats__user=user).order_by("-pk")
        context = {
            "opened": imported[:RECORDS_LISTED] if user else (),
            "most_bytes": MOST_BYTES,
            "too_large": records.too_large(),
        }
        return render(request, "board/record.html", context)
    QUESTIONS.spend(client_address(request))
    form = records.RecordForm(request.POST, request.FILES)
    try:
        if not form.is_valid():
            raise ValidationError(problems_of(form))
        return _open(request, form.games(), form.cleaned_data["number"], form.cleaned_data["seat"])
    except ValidationError as error:
        return render(request, "board/which.html", {"problems": error.messages})


def _open(
    request: HttpRequest, games: list[str], number: int | None, seat: int | None
) -> HttpResponse:
    if games[1:] and not (number and number <= len(games)):
        return render(request, "board/which.html", {"games": map(records.describe, games)})
    end, names, has_bottom = records.read_record(games[number - 1 if games[1:] and number else 0])
    assert end.landlord is not None
    hands = [end.deal.hands[one] + end.deal.bottom * (one == end.landlord) for one in SEATS]
    if seat is None:
        seats = [(names[one], marked(arranged(hands[one]), end.wild)) for one in SEATS]
        return render(request, "board/which.html", {"seats": seats, "number": number or 1})
    refuse_own_hand(known_user(request), whole=ranks_of(hands[seat]), now=ranks_of(hands[seat]))
    user = ensure_user(request)
    NEW_GAMES.spend(user.pk)
    if not has_bottom:
        messages.info(
            request, _("No bottom was given, so the landlord's first cards stand for it.")
        )
    return redirect(storing.import_game(user, end, seat, names))
