from datetime import timedelta

from django.utils import timezone

from games.clubs import membership, weeks
from games.clubs.models import Club, ClubScore, WeekStanding
from games.daily import tries
from games.events import game_ended
from games.models import GameKind, Seat
from tests.support.games import new_user


def club_of(owner, *others, name="王家"):
    club = membership.make(owner, name, owner.username, "")
    for other in others:
        membership.join(club, other, other.username, "")
    return club


def finish_daily(user, deal, score):
    """End the user's try at a daily deal with a chosen score, as its last move would."""
    seat = tries.begin(user, deal).seat
    Seat.objects.filter(pk=seat.pk).update(change=score)
    game_ended.send(GameKind.DAILY, game=seat.game, seats=[seat], state=None)


def week_of(club):
    """Return the open week's standings as (rank, name, points)."""
    club.refresh_from_db()
    rows = weeks.standings(club, club.members.all(), weeks.open_scores(club))
    return [(one.rank, one.nickname, one.tenths / 10) for one in rows]


def full_club(owner, deals, seat, rng):
    """Return a club of 200 who have all played these deals, and every week of the last year."""
    club = club_of(owner, *(new_user() for _ in range(membership.MOST_MEMBERS - 1)))
    members = list(club.members.all())

    def score():
        return rng.choice([-1, 1]) * 100 * 2 ** rng.randrange(5)

    ClubScore.objects.bulk_create(
        (
            ClubScore(member=one, deal=deal, seat=seat, score=score())
            for one in members
            for deal in deals
        ),
        ignore_conflicts=True,
    )
    for back in range(1, 53):
        scores = {deal: {one.pk: score() for one in members} for deal in range(5)}
        earlier = Club(pk=club.pk, open_week=club.open_week - timedelta(weeks=back))
        WeekStanding.objects.bulk_create(weeks.standings(earlier, members, scores))
    return club


def days_later(monkeypatch, days):
    later = timezone.now() + timedelta(days)
    monkeypatch.setattr(timezone, "now", lambda: later)
