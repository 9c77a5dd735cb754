"""Puzzles and daily deals made to order."""

from django.utils import timezone

from games.daily import deals, tries
from games.daily.picking import LANDLORDS
from games.engine.dealing import Deal
from games.puzzles import notation, playing
from games.tables.table import Table

from .deals import deal_of
from .games import advance

# The landlord can go out in one play. So seat 0 wins at once as the landlord, or loses at once.
AT_ONCE = "33344455566677789TJQ"


def puzzle_game(user, hands, *script):
    return advance(Table.load(playing.sit_down(user, notation.read(hands)).pk), *script)


def stored_deal(number, deal, day=None):
    return deals.store(day or timezone.localdate(), number, deal)


def short_day(day=None):
    def deal(landlord):
        hands = [AT_ONCE[:17] * (seat == landlord) for seat in range(3)]
        return Deal.from_deck(deal_of(*hands, bottom="TJQ").deck, landlord, has_bidding=False)

    return [stored_deal(number, deal(landlord), day) for number, landlord in LANDLORDS.items()]


def daily_game(user, daily, *script):
    return advance(Table.load(tries.begin(user, daily).seat.game_id), *script)
