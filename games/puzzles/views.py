"""Serves the collection, a player's own endgames, and the aids at a puzzle's table."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import current_user, ensure_user, known_user
from ddzsite.common import is_htmx
from ddzsite.common.forms import posted
from ddzsite.common.limits import Limit, client_address
from ddzsite.common.links import link_to
from ddzsite.common.refusals import RefusalError
from games.bots.endgames.limits import TooHardError
from games.engine.cardplay import CardPlay
from games.engine.cards import DECK_RANKS, Ranks
from games.engine.endgame import MOST_CARDS, Endgame, overdrawn_rank
from games.engine.moves import TakeBack
from games.engine.typed_hands import MOST_CHARACTERS
from games.models import GameKind, Seat
from games.tables.capacity import NEW_GAMES, capacity
from games.tables.display.wording import play_name, rank_name
from games.tables.table import Table
from games.tables.typed_cards import keys, problems_of, read_cards
from games.workers import WorkerError
from games.workers.endgames import wake_solver

from . import collection, notation, playing, progress, ratings, wording
from .chapters import CHAPTERS
from .notation import FIELDS, ONE_ON_ONE, own_address

OWN_ENDGAMES = Limit("own endgames by address", 120, 10)
PUZZLE_AIDS = Limit("puzzle aids by user", 600, 10)  # whatever a table asks the solver
CHOSEN_CHAPTER = "puzzle_chapter"  # in the session


@contextmanager
def _solving() -> Iterator[None]:
    """Turn the solver's failures into refusals that a player can read."""
    try:
        yield
    except TooHardError:
        message = _("That is too much to work out in a few seconds. Try it with fewer cards.")
        raise RefusalError(message, 422) from None
    except WorkerError:
        raise RefusalError(_("The solver is busy. Please try again in a moment."), 503) from None


@never_cache
def chapters(request: HttpRequest, name: str = "") -> HttpResponse:
    """List the whole collection, or the one chapter that is named."""
    if name and name not in CHAPTERS:
        raise Http404
    user, rated, listed = known_user(request), ratings.of_puzzles(), []
    solved = progress.solved_by(user)
    for key in [name] if name else CHAPTERS:
        puzzles = [one for one in collection.by_hands().values() if one.chapter is CHAPTERS[key]]
        tiles = [(one, rated[one.hands].stars, solved.get(one.hands)) for one in puzzles]
        listed.append((key, CHAPTERS[key], tiles, sum(one.hands in solved for one in puzzles)))
    context = {
        "chapters": listed,
        "only": name,
        "next": progress.next_puzzle(user, CHAPTERS.get(name)),
        "tally": progress.tally(user),
        "rating": ratings.of_player(user),
    }
    return render(request, "puzzles/chapters.html", context)


@require_POST
def play_next(request: HttpRequest) -> HttpResponse:
    """Start the puzzle that suits the player. It stays in a chapter that they have asked for."""
    name = request.POST.get("chapter", request.session.get(CHOSEN_CHAPTER, ""))
    if (found := progress.next_puzzle(known_user(request), CHAPTERS.get(name))) is None:
        request.session.pop(CHOSEN_CHAPTER, None)
        messages.success(request, _("You have solved all of those."))
        return redirect("puzzles")
    response = _sit_down(request, notation.read(found.hands))
    request.session[CHOSEN_CHAPTER] = name if name in CHAPTERS else ""
    return response


@never_cache
def puzzle(request: HttpRequest, number: int) -> HttpResponse:
    """Show a puzzle's hands and a button to play it, since opening a link must make no guest."""
    found = _numbered(number)
    context = {
        "puzzle": found,
        "stars": ratings.of_puzzle(found).stars,
        "hands": wording.named_hands(notation.read(found.hands)),
        "solved": progress.solved_by(known_user(request)).get(found.hands),
        "link": link_to(request, request.path),
    }
    return render(request, "puzzles/puzzle.html", context)


@require_POST
def play(request: HttpRequest, number: int) -> HttpResponse:
    request.session.pop(CHOSEN_CHAPTER, None)
    return _sit_down(request, notation.read(_numbered(number).hands))


def _sit_down(request: HttpRequest, endgame: Endgame) -> HttpResponse:
    capacity.refuse_if_full()
    user = ensure_user(request)
    NEW_GAMES.spend(user.pk)
    return redirect(playing.sit_down(user, endgame))


def _numbered(number: int) -> collection.Puzzle:
    if found := collection.numbered(number):
        return found
    raise Http404


def _whole_hand(text: str) -> Ranks:
    """Return the 1 to 20 cards that the text names, or raise ValidationError with the cause."""
    if not (hand := read_cards(text)):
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
            ("last", gettext_lazy("Previous is landlord")),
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
        label=gettext_lazy("Previous player"), max_length=MOST_CHARACTERS, required=False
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
        return problems_of(self)


@never_cache
def set_up(request: HttpRequest) -> HttpResponse:
    """Show the form for a player's own endgame, and solve the hands that the address holds."""
    form = HandsForm(request.GET if "sides" in request.GET else None)
    context: dict[str, Any] = {"form": form, "keys": keys()}
    if not form.is_bound:
        wake_solver()
    elif form.is_valid():
        try:
            context |= _verdict(request, form.endgame)
        except RefusalError as refusal:
            form.add_error(None, str(refusal))
    is_part = is_htmx(request)
    return render(request, "puzzles/verdict.html" if is_part else "puzzles/own.html", context)


@_solving()
def _verdict(request: HttpRequest, endgame: Endgame) -> dict[str, Any]:
    OWN_ENDGAMES.spend(client_address(request))
    wins, line = playing.analyse(endgame.position, playing.WHOLE_LINE, client_address(request))
    address = own_address(endgame.position)
    return {
        "link": link_to(request, address),
        "hands": wording.named_hands(endgame),
        "wins": list(map(play_name, wins)),
        "moves": wording.listed(CardPlay(endgame.hands), endgame.landlord, line),
        "query": address.partition("?")[2],
    }


@require_POST
@_solving()
def play_own(request: HttpRequest) -> HttpResponse:
    form = HandsForm(request.GET)
    if not form.is_valid():
        raise RefusalError(" ".join(form.problems()), 400)
    OWN_ENDGAMES.spend(client_address(request))
    # Refuse what is too hard, or the defence could not be perfect.
    playing.analyse(form.endgame.position, asker=client_address(request))
    return _sit_down(request, form.endgame)


class TakeBackForm(forms.Form):
    ply = forms.IntegerField(min_value=0, max_value=10**9)
    to = forms.ChoiceField(choices=[(to, to) for to in ("last", "start", "slip")])


def _own_table(request: HttpRequest, slug: str) -> Table:
    puzzles = Seat.objects.filter(game__kind=GameKind.PUZZLE, user__isnull=False)
    seat = get_object_or_404(puzzles, game__slug=slug, user=known_user(request))
    PUZZLE_AIDS.spend(seat.user_id)
    return Table.load(seat.game_id)


def _noted_slip(table: Table) -> playing.PlayerTurn | None:
    """Return the turn at which the player let the win go, if any, and note the try as failed."""
    if slip := playing.find_slip(table.state):
        progress.note_try(table.seats[0].user_id, table.game)
    return slip


@require_POST
@_solving()
def take_back(request: HttpRequest, slug: str) -> HttpResponse:
    table, asked = _own_table(request, slug), posted(TakeBackForm, request)
    if table.ply > playing.LONGEST_LOG:
        return redirect(playing.start_afresh(table, current_user(request)))
    # A slip counts against the rating however quickly it is taken back.
    is_rated = table.game.endgame in collection.by_hands()
    slip = _noted_slip(table) if is_rated or asked["to"] == "slip" else None
    kept = {"last": None, "start": 0, "slip": slip.turns_before if slip else 0}
    playing.take_back(table, asked["ply"], kept[asked["to"]])
    return HttpResponse(status=204)


@require_POST
@_solving()
def nudge(request: HttpRequest, slug: str) -> HttpResponse:
    table = _own_table(request, slug)
    if table.state.turn != 0:
        raise RefusalError(_("Hints come on your turn to play"))
    wins, line = playing.analyse(table.view(0).open_position, turns=1)
    if not wins:
        slip = _noted_slip(table)
        context: dict[str, object] = {"text": wording.what_went_wrong(slip), "slip": slip}
    elif table.state.must_pass:
        context = {"text": _("Nothing in your hand beats this")}
    else:
        is_second = request.POST.get("nudged") == str(table.ply)
        context = {"text": wording.nudge((line or wins)[0], is_second=is_second)}
        progress.note_try(table.seats[0].user_id, table.game, was_nudged=True)
    return render(request, "puzzles/nudge.html", context | {"ply": table.ply, "slug": slug})


@require_POST
@_solving()
def refutation(request: HttpRequest, slug: str) -> HttpResponse:
    """Show how the player's losing play is beaten, or nothing if they have made none."""
    table, context = _own_table(request, slug), dict[str, object](slug=slug)
    with suppress(TooHardError):  # nobody asked, so a player's own large endgame just goes on
        if table.state.turn is not None and (slip := _noted_slip(table)):
            line = playing.refutation(slip)
            before = table.state.apply(0, TakeBack(slip.turns_before)).card_play
            assert before
            context |= {
                "text": wording.refutation(line),
                "moves": wording.listed(before, slip.position.landlord, [one.play for one in line]),
            }
    return render(request, "puzzles/refutation.html", context)


@require_POST
@_solving()
def debrief(request: HttpRequest, slug: str) -> HttpResponse:
    """Say by which idea a finished game was won, or where it was lost, and how it was rated."""
    table, user = _own_table(request, slug), current_user(request)
    if table.state.turn is not None:
        return HttpResponse(status=204)
    if (table.seats[0].change or 0) > 0:
        text = wording.idea(playing.idea_of(table))
    else:
        text = wording.what_went_wrong(playing.find_slip(table.state))
    change = progress.rating_change(user, table.game)
    context = {"text": text, "change": change, "rating": ratings.of_player(user)}
    return render(request, "puzzles/debrief.html", context)


@require_POST
@_solving()
def solution(request: HttpRequest, slug: str) -> HttpResponse:
    """Show the best line from here if it still wins, and otherwise from the slip or the start."""
    table = _own_table(request, slug)
    state, slip = table.state, playing.find_slip(table.state)
    if slip or (state.turns and state.turn is None):
        state = state.apply(0, TakeBack(slip.turns_before if slip else 0))
    assert state.card_play
    position = playing.positions(state)[-1]
    wins, line = playing.analyse(position, playing.WHOLE_LINE)
    progress.note_try(table.seats[0].user_id, table.game, was_shown=True)
    context = {
        "slug": slug,
        "slip": slip and wording.what_went_wrong(slip),
        "is_lost": bool(wins) != position.are_allies(position.turn, 0),
        "moves": wording.listed(state.card_play, position.landlord, line or wins[:1]),
    }
    return render(request, "puzzles/solution.html", context)
