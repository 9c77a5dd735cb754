"""Reads a player's figures since their last reset from the ledger."""

from dataclasses import dataclass
from itertools import accumulate, groupby

from django.db.models import Count, Q, QuerySet, Sum

from games.models import STARTING_SCORE, Player, Tier

from .models import LedgerEntry


@dataclass(frozen=True)
class WinRate:
    games: int = 0
    wins: int = 0

    def __add__(self, other: "WinRate") -> "WinRate":
        return WinRate(self.games + other.games, self.wins + other.wins)

    @property
    def percent(self) -> int:
        return round(100 * self.wins / self.games) if self.games else 0


@dataclass
class TierFigures:
    tier: Tier
    as_landlord: WinRate = WinRate()
    as_peasant: WinRate = WinRate()
    bombs: int = 0
    springs: int = 0

    @property
    def in_all(self) -> WinRate:
        return self.as_landlord + self.as_peasant


@dataclass(frozen=True)
class RulesFigures:
    doubling: bool
    clumped: bool
    wild: bool
    win_rate: WinRate
    net: int


@dataclass(frozen=True)
class Run:
    scores: list[int]  # from the starting score, then after each game
    streak: int  # negative for losses
    most_wins: int
    most_losses: int


def by_tier(player: Player) -> list[TierFigures]:
    records = {tier.value: TierFigures(tier) for tier in Tier}
    totals = (
        _season(player)
        .values_list("tier", "as_landlord")
        .annotate(
            games=Count("*"),
            wins=Count("pk", filter=Q(change__gt=0)),
            all_bombs=Sum("bombs"),
            springs=Count("pk", filter=Q(spring=True)),
        )
    )
    for tier, as_landlord, games, wins, bombs, springs in totals:
        record = records[tier]
        setattr(record, "as_landlord" if as_landlord else "as_peasant", WinRate(games, wins))
        record.bombs += bombs
        record.springs += springs
    return list(records.values())


def by_rules(player: Player) -> list[RulesFigures]:
    """Return the figures for each combination of house rules that the player has tried."""
    totals = (
        _season(player)
        .values_list("doubling", "clumped", "wild")
        .annotate(games=Count("*"), wins=Count("pk", filter=Q(change__gt=0)), net=Sum("change"))
        .order_by("wild", "clumped", "doubling")
    )
    return [
        RulesFigures(doubling, clumped, wild, WinRate(games, wins), net)
        for doubling, clumped, wild, games, wins, net in totals
    ]


def run_of(player: Player) -> Run:
    changes = list(_season(player).order_by("pk").values_list("change", flat=True))
    streaks = [0] + [
        len(list(games)) * (1 if won else -1)
        for won, games in groupby(changes, key=lambda change: change > 0)
    ]
    scores = list(accumulate(changes, initial=STARTING_SCORE))
    return Run(scores, streaks[-1], max(streaks), -min(streaks))


def _season(player: Player) -> QuerySet[LedgerEntry]:
    if player.pk is None:
        return LedgerEntry.objects.none()
    return LedgerEntry.objects.filter(user=player.pk, season=player.season).exclude(tier="")
