"""Keeps a club's week: the members' daily results, and their standings by match points."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import timedelta
from fractions import Fraction
from itertools import groupby
from math import fsum
from operator import attrgetter

from django.db import transaction
from django.db.models import F

from accounts.models import User
from games.daily.models import DailyTry
from games.tables.match_points import match_points, ranks

from .models import Club, ClubMember, ClubScore, WeekStanding, this_monday

Scores = dict[int, dict[int, int]]  # by deal, and then by member
ALONE = Fraction(
    1, 2
)  # of the most points, for a score that no other member's can be compared with


def copy_scores(member: ClubMember, user: User) -> None:
    """Give a place the user's results of the open week, in the deals where it has none yet."""
    monday = member.club.open_week
    week = monday, monday + timedelta(6)
    tries = DailyTry.objects.filter(user=user, counts=True, deal__day__range=week)
    finished = tries.filter(seat__change__isnull=False).values(
        "deal_id", "seat_id", score=F("seat__change")
    )
    scores = [ClubScore(member=member, **fields) for fields in finished]
    ClubScore.objects.bulk_create(scores, ignore_conflicts=True)


def open_scores(club: Club) -> Scores:
    scores: Scores = defaultdict(dict)
    rows = ClubScore.objects.filter(member__club=club).values_list("deal", "member", "score")
    for deal_id, member_id, score in rows:
        scores[deal_id][member_id] = score
    return scores


def standings(club: Club, members: Iterable[ClubMember], scores: Scores) -> list[WeekStanding]:
    """Return the open week's standings, best first and unsaved, of the members who have played."""
    shares: defaultdict[int, list[float]] = defaultdict(list)
    for of_deal in scores.values():
        points = match_points(list(of_deal.values())) if len(of_deal) > 1 else [ALONE]
        for member_id, share in zip(of_deal, points, strict=True):
            shares[member_id].append(float(share))
    players = [member for member in members if member.pk in shares]
    totals = [round(1000 * fsum(shares[member.pk])) for member in players]  # as they are shown
    rows = [
        WeekStanding(
            club_id=club.pk,
            monday=club.open_week,
            user_id=member.user_id,
            nickname=member.nickname,
            portrait=member.portrait,
            rank=rank,
            tenths=total,
            deals=len(shares[member.pk]),
        )
        for member, total, rank in zip(players, totals, ranks(totals), strict=True)
    ]
    return sorted(rows, key=attrgetter("rank"))


def close_past_week(club: Club) -> None:
    """Store the standings of the club's open week if it is over, and open the present one."""
    monday = this_monday()
    if club.open_week >= monday:
        return
    with transaction.atomic():
        # Of two who get here at once, only one changes the row.
        if Club.objects.filter(pk=club.pk, open_week=club.open_week).update(open_week=monday):
            WeekStanding.objects.bulk_create(standings(club, club.members.all(), open_scores(club)))
            ClubScore.objects.filter(member__club=club).delete()
    club.open_week = monday


def differences() -> Iterator[str]:
    """Yield a line for each score that is not its game's, and each week that is ranked wrongly."""
    for wrong in ClubScore.objects.exclude(score=F("seat__change")).select_related("member__club"):
        yield f"club {wrong.member.club.slug}: score {wrong.pk} is not that of its game"
    stored = WeekStanding.objects.order_by("club", "monday").select_related("club").iterator()
    for (club, monday), of_week in groupby(stored, attrgetter("club", "monday")):
        rows = list(of_week)
        # Every deal shares out 50 points a player, give or take the rounding of each total.
        spare = sum(row.tenths - 500 * row.deals for row in rows)
        if abs(spare) > len(rows) or [row.rank for row in rows] != ranks(
            [row.tenths for row in rows]
        ):
            yield f"club {club.slug}: the standings of the week of {monday} don't add up"
