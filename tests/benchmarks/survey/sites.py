"""Fills the database for the survey. One player has all of the site's past, as a worst case."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.test import override_settings
from django.utils import timezone

from accounts.models import User
from games.clubs.models import ClubTable
from games.daily import friends
from games.models import Game
from games.puzzles import collection
from tests.clubs.support import club_with_a_past
from tests.contests.support import people, play_round, started
from tests.support.coach import coached, lost_game
from tests.support.games import CHANCE, friends_game, new_user, next_deal, play_out, signed_in
from tests.support.puzzles import AT_ONCE, daily_game, short_day
from tests.support.stored_games import store_games

PASSWORD = "a password for the survey"


class Site:
    def __init__(self, seed, *, is_large):
        CHANCE.seed(seed)
        self.rng, self.is_large = Random(seed), is_large
        self.user = new_user("admin", password=PASSWORD, is_staff=True, is_superuser=True)
        self.me = signed_in(self.user)
        self.lost = coached(lost_game(self.user))
        with transaction.atomic():
            if is_large:
                store_games(self.user, 20_000, seed)
                guests = (
                    User(username=f"g{n}", name_key=f"g{n}", is_guest=True) for n in range(5000)
                )
                User.objects.bulk_create(guests)
                for hands in collection.by_hands():
                    self.user.puzzles.create(hands=hands, is_solved=True)
            self._play_match(deals=500 if is_large else 1)
            self._play_days(days=365 if is_large else 1, rivals=30 if is_large else 1)
        self._hold_contest(entrants=120 if is_large else 4, deals=12 if is_large else 3)
        with transaction.atomic():
            self.club = club_with_a_past(self.user, self.rng, is_large)
            ClubTable.objects.create(club=self.club, room=self.room)

    def _hold_contest(self, entrants, deals):
        with override_settings(PAUSE_SCALE=0):
            self.contest = started([self.user, *people(entrants - 1)], length=deals)
            while not self.contest.is_over:
                play_round(self.contest)

    def _play_match(self, deals):
        table = play_out(friends_game(self.user, new_user(), new_user()), self.rng.random())
        while table.game.match.games.count() < deals:
            table = play_out(next_deal(table.game.room), self.rng.random())
        self.friends_game, self.match, self.room = table.game, table.game.match, table.game.room

    def _play_days(self, days, rivals):
        for back in reversed(range(days)):
            today = short_day(timezone.localdate() - timedelta(back))
            self.daily_game = daily_game(self.user, today[0], AT_ONCE).game
        self.user.daily_tries.update(counts=True)
        for _ in range(rivals):
            daily_game(rival := new_user(), today[0], AT_ONCE)
            friends.follow(rival, [self.user.daily_tries.get(deal=today[0])])

    def some_game(self):
        """Return one of the player's scored games that was played to its end."""
        games = Game.objects.filter(kind="scored", seats__user=self.user, landlord__isnull=False)
        return games[self.rng.randrange(games.count())]
