from datetime import timedelta

from django.utils import timezone

from games.clubs import membership, weeks
from games.clubs.models import Club, ClubContest, ClubScore, ClubTable, WeekStanding
from games.contests.models import Contest
from games.daily import tries
from games.daily.models import DailyDeal
from games.events import game_ended
from games.friends.membership import leave_room
from games.models import GameKind, Seat
from tests.support.games import friends_game, new_user, play_out
from tests.support.puzzles import short_day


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


def club_with_a_past(owner, rng, is_large):
    """Return a club whose members have all played the week so far, and every earlier one.

    A large one has 200 members, a year of weeks, matches and contests, and all 35 of this week's
    deals played. Their scores are borrowed from any finished games, so that `audit` passes.
    """
    size, past_weeks = (membership.MOST_MEMBERS, 52) if is_large else (3, 1)
    club = club_of(owner, *(new_user() for _ in range(size - 1)))
    members = list(club.members.all())

    seats = list(Seat.objects.exclude(change=None)[:500])

    def score(member, deal):
        seat = rng.choice(seats)
        return ClubScore(member=member, deal=deal, seat=seat, score=seat.change)

    for day in (club.open_week + timedelta(later) for later in range(7)):
        for deal in DailyDeal.objects.filter(day=day) or short_day(day):
            rows = (score(one, deal) for one in members)
            ClubScore.objects.bulk_create(rows, ignore_conflicts=True)
    for back in range(1, past_weeks + 1):
        scores = {deal: {one.pk: rng.choice(seats).change for one in members} for deal in range(5)}
        earlier = Club(pk=club.pk, open_week=club.open_week - timedelta(weeks=back))
        WeekStanding.objects.bulk_create(weeks.standings(earlier, members, scores))
        contest = Contest.objects.create(name=back, ends_at=timezone.now())
        ClubContest.objects.create(club=club, contest=contest)
        players = [one.user for one in rng.sample(members[1:], 2)]
        room = play_out(friends_game(*players), rng.random()).game.room
        ClubTable.objects.create(club=club, room=room)
        for one in players:
            leave_room(room, one)
    return club


def days_later(monkeypatch, days):
    later = timezone.now() + timedelta(days)
    monkeypatch.setattr(timezone, "now", lambda: later)
