"""Moves as rows of the log, and the log as states."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import assert_never

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from ddzsite.common.refusals import RefusalError
from games.engine.cards import parse_cards
from games.engine.dealing import Deal
from games.engine.endgame import Endgame
from games.engine.errors import MalformedError
from games.engine.moves import Bid, Double, Lay, Leave, Move, TakeBack
from games.engine.state import State
from games.models import DEALING_VERBS, Action, Actor, Game, Verb


class DamagedLogError(RefusalError):
    """A stored log can't be replayed. `fault` says why, for the operator."""

    def __init__(self, fault: str) -> None:
        super().__init__(_("This game's log is damaged, so it can't be shown."), 500)
        self.fault = fault


def deal_action(game: Game, ply: int, deal: Deal | Endgame) -> Action:
    if isinstance(deal, Endgame):
        verb, seat, value = Verb.SET_UP, deal.landlord, ",".join(map(" ".join, deal.hands))
    else:
        verb = Verb.DEAL if deal.has_bidding else Verb.ASSIGN
        seat, value = deal.first, " ".join(deal.deck)
    return Action(game_id=game.pk, ply=ply, seat=seat, verb=verb, value=value, actor=Actor.DEALER)


def deal_of(action: Action) -> Deal | Endgame:
    if action.verb == Verb.SET_UP:
        return Endgame(tuple(map(parse_cards, action.value.split(","))), action.seat)
    return Deal.from_deck(parse_cards(action.value), action.seat, action.verb == Verb.DEAL)


def move_action(
    game: Game, ply: int, seat: int, move: Move, actor: Actor, effort: int | None = None
) -> Action:
    match move:
        case Bid(bid):
            verb, value = Verb.BID, str(bid)
        case Double(factor):
            verb, value = Verb.DOUBLE, str(factor)
        case Lay(cards):
            verb, value = Verb.LAY, " ".join(cards)
        case Leave():
            verb, value = Verb.LEAVE, ""
        case TakeBack(kept):
            verb, value = Verb.BACK, str(kept)
        case _:
            assert_never(move)
    return Action(
        game_id=game.pk, ply=ply, seat=seat, verb=verb, value=value, actor=actor, effort=effort
    )


def append(action: Action) -> bool:
    """False if its ply is taken."""
    return _insert([action]) == 1


@transaction.atomic
def append_each(actions: list[Action]) -> list[bool]:
    """Stores actions in one statement, and says of each whether it is now the log's at its ply."""
    if _insert(actions) == len(actions):
        return [True] * len(actions)
    fields = "game_id", "ply", "seat", "verb", "value", "actor"
    ours = Action.objects.filter(game__in={one.game_id for one in actions}, at=actions[0].at)
    stored = set(ours.values_list(*fields))
    return [attrgetter(*fields)(action) in stored for action in actions]


def _insert(actions: list[Action]) -> int:
    """Plain SQL: building it each time would double a move's cost."""
    now = timezone.now()
    at = connection.ops.adapt_datetimefield_value(now)
    values: list[int | str | None] = []
    # In one order, so that two processes' batches can't deadlock.
    for one in sorted(actions, key=lambda action: (action.game_id, action.ply)):
        one.at = now
        values += one.game_id, one.ply, one.seat, str(one.verb), one.value
        values += str(one.actor), one.effort, at
    rows = ", ".join(["(%s, %s, %s, %s, %s, %s, %s, %s)"] * len(actions))
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO games_action (game_id, ply, seat, verb, value, actor, effort, at) "
            f"VALUES {rows} ON CONFLICT DO NOTHING",
            values,
        )
        return int(cursor.rowcount)


def move_of(action: Action) -> Move:
    if action.verb not in Verb.values:
        raise MalformedError(f"ply {action.ply} has the unknown verb {action.verb!r}")
    match verb := Verb(action.verb):
        case Verb.BID:
            return Bid(int(action.value))
        case Verb.DOUBLE:
            return Double(int(action.value))
        case Verb.LAY:
            return Lay(parse_cards(action.value))
        case Verb.LEAVE:
            return Leave()
        case Verb.BACK:
            return TakeBack(int(action.value))
        case Verb.DEAL | Verb.ASSIGN | Verb.SET_UP:
            raise MalformedError(f"ply {action.ply} is a deal, and no move")
        case _:
            assert_never(verb)


def replay(game: Game, actions: Iterable[Action]) -> Iterator[tuple[Action, State]]:
    """Yield each action, with the state that it leads to. Raises DamagedLogError."""
    state = None
    for action in actions:
        try:
            if action.verb in DEALING_VERBS:
                state = State.start(deal_of(action), game.rules)
            elif state is None:
                raise MalformedError("it comes before any deal")
            else:
                state = state.apply(action.seat, move_of(action))
        except ValueError as error:
            raise DamagedLogError(f"ply {action.ply}: {error}") from error
        yield action, state
    if state is None:
        raise DamagedLogError("it is empty")


def last_deal(game: Game) -> list[tuple[Action, State]]:
    """The replay without the deals that were passed out. Step n is the state after n moves."""
    steps = list(replay(game, game.actions.all()))
    return steps[max(action.ply for action, _state in steps if action.verb in DEALING_VERBS) :]
