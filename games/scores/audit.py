"""Recomputes every result and score from the logs, and reports each difference."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Prefetch

from accounts.models import User
from games.engine.scoring import settle
from games.events import auditing
from games.models import STARTING_SCORE, Game, Player
from games.tables.log import DamagedLogError
from games.tables.moves import summary
from games.tables.table import Table

from .ledger import WIN_LOSS_FIELDS
from .models import LedgerEntry


def differences() -> Iterator[str]:
    games = Game.objects.select_related("ledgerentry").prefetch_related("actions", "seats")
    for game in games.iterator(chunk_size=200):
        if any(_check_game(game)):  # it may only have moved on while it was read: look again
            yield from (f"game {game}: {problem}" for problem in _check_game(games.get(pk=game.pk)))
    users = User.objects.select_related("player").prefetch_related(
        Prefetch("ledger", LedgerEntry.objects.order_by("pk"))
    )
    for user in users.iterator(chunk_size=200):
        if any(_check_score(user)):
            yield from (f"{user}: {problem}" for problem in _check_score(users.get(pk=user.pk)))
    for _receiver, problems in auditing.send(None):
        yield from problems or ()


def _check_game(game: Game) -> Iterator[str]:
    actions = list(game.actions.all())
    if not actions or [action.ply for action in actions] != list(range(len(actions))):
        yield "its log has a gap"
        return
    try:
        table = Table.from_log(game, tuple(game.seats.all()), actions)
    except DamagedLogError as error:
        yield f"its log breaks the rules: {error.fault}"
        return
    state, settlement = table.state, settle(table.state)
    if table.shuffle and table.shuffle.deal(game.rules) != state.deal:
        yield "its seeds give another deal"
    for field, value in summary(state).items():
        if getattr(game, field) != value:
            yield f"{field} is {getattr(game, field)}, and the log gives {value}"
    unsettled = 0 if state.turn is None else None
    changes = list(settlement.scores) if settlement else [unsettled] * len(state.hands)
    if [seat.change for seat in table.seats] != changes:
        yield f"its seats' changes should be {changes}"
    entry = getattr(game, "ledgerentry", None)
    booked = entry and (entry.user_id, entry.change, entry.as_landlord, entry.house_rules)
    due = None
    if settlement and table.kind.is_scored:
        seat = next(seat for seat in table.seats if seat.is_person)
        owner = None if seat.as_guest else seat.user_id  # a guest's score ends with the guest
        due = (owner, changes[seat.index], seat.index == state.landlord, game.house_rules)
    if booked != due:
        yield f"the ledger has (user, change, landlord, rules) {booked}, and the log gives {due}"


def _check_score(user: User) -> Iterator[str]:
    score, season, win_loss = STARTING_SCORE, 0, Counter[str]()
    for entry in user.ledger.all():
        score += entry.change
        if entry.game_id is None:
            season, win_loss = season + 1, Counter()
            if score != STARTING_SCORE:
                yield f"entry {entry.pk} resets the score to {score}"
        else:
            win_loss[WIN_LOSS_FIELDS[entry.as_landlord, entry.change > 0]] += 1
        if (entry.balance, entry.season) != (score, season):
            yield f"entry {entry.pk} should have balance {score} in season {season}"
    player = Player.of(user)
    totals = {"score": score, "season": season} | {
        field: win_loss[field] for field in WIN_LOSS_FIELDS.values()
    }
    for field, value in totals.items():
        if getattr(player, field) != value:
            yield f"{field} is {getattr(player, field)}, and the ledger gives {value}"
