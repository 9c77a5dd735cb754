"""Writes moves as rows of a game's log, and replays a log into states."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from ddzsite.common.refusals import RefusalError
from games.engine.cards import parse_cards, parse_wild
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
        seat, value = deal.first, " ".join(deal.deck) + (deal.wild and f"={deal.wild}")
    return Action(game_id=game.pk, ply=ply, seat=seat, verb=verb, value=value, actor=Actor.DEALER)


def deal_of(action: Action) -> Deal | Endgame:
    if action.verb == Verb.SET_UP:
        return Endgame(tuple(map(parse_cards, action.value.split(","))), action.seat)
    deck, _equals, wild = action.value.partition("=")
    has_bidding = action.verb == Verb.DEAL
    return Deal.from_deck(parse_cards(deck), action.seat, has_bidding, wild and parse_wild(wild))


def move_action(
    game: Game, ply: int, seat: int, move: Move, actor: Actor, effort: int | None = None
) -> Action:
    verb, value = encode(move)
    return Action(
        game_id=game.pk, ply=ply, seat=seat, verb=verb, value=value, actor=actor, effort=effort
    )


def move_of(action: Action) -> Move:
    return decode(action.verb, action.value)


def encode(move: Move) -> tuple[str, str]:
    """Return a move as the verb and the value that the log and events hold."""
    match move:
        case Lay():
            return Verb.LAY.value, move.notation
        case Bid(bid):
            return Verb.BID.value, str(bid)
        case Double(factor):
            return Verb.DOUBLE.value, str(factor)
        case Leave():
            return Verb.LEAVE.value, ""
        case TakeBack(kept):
            return Verb.BACK.value, str(kept)


def decode(verb: str, value: str) -> Move:
    match verb:
        case Verb.LAY:
            return Lay.parse(value)
        case Verb.BID:
            return Bid(int(value))
        case Verb.DOUBLE:
            return Double(int(value))
        case Verb.LEAVE:
            return Leave()
        case Verb.BACK:
            return TakeBack(int(value))
    raise MalformedError(f"{verb!r} is an unknown verb for a move")


def append(action: Action) -> bool:
    """Store an action, and return False instead if its ply is taken."""
    return _insert([action]) == 1


@transaction.atomic
def append_each(actions: list[Action]) -> list[bool]:
    """Store actions in one statement, and return for each whether it won its ply."""
    if _insert(actions) == len(actions):
        return [True] * len(actions)
    fields = "game_id", "ply", "seat", "verb", "value", "actor"
    ours = Action.objects.filter(game__in={one.game_id for one in actions}, at=actions[0].at)
    stored = set(ours.values_list(*fields))
    return [attrgetter(*fields)(action) in stored for action in actions]


def _insert(actions: list[Action]) -> int:
    """Insert actions, and return how many were stored. The ORM would double a move's cost."""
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
    """Return the replay of the last deal alone. Step n has the state after n moves."""
    steps = list(replay(game, game.actions.all()))
    return steps[max(action.ply for action, _state in steps if action.verb in DEALING_VERBS) :]
