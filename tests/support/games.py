"""Users and games in the database, made through the same doors as the site uses."""

import secrets
from random import Random

from django.conf import settings
from django.test import Client

from accounts.models import User
from games.friends import membership
from games.models import BASES, Actor, Game, GameKind, Room, Seat
from games.tables.moves import submit
from games.tables.seeds import ServerSeed
from games.tables.starting import start, start_scored
from games.tables.table import Table

from .deals import ONE_PLAY, random_move, scripted

SEED = "5" * 32
WIN_AT_ONCE = (3, "33344455566677789TJQ")  # in ONE_PLAY: a spring at ×3, so +120 for beginners


def new_user(name=None, **fields):
    return User.objects.create_user(name or f"u{secrets.token_hex(4)}", **fields)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def session_of(user):
    return signed_in(user).cookies[settings.SESSION_COOKIE_NAME].value


def rigged(user, deal=ONE_PLAY, *script, tier="novice", mode="points"):
    """A scored game on a chosen deal, after the script's moves."""
    game = Game(kind=GameKind.SCORED, tier=tier, mode=mode, base=BASES[tier])
    start(game, [Seat(index=0, user=user, is_staked=True)], deal)
    return advance(Table.load(game.pk), *script)


def advance(table, *script):
    for seat, move, _ in scripted(table.state, script):
        table = submit(table, seat, move, Actor.BOT if table.seats[seat].bot else Actor.PLAYER)
    return table


def shuffled(user, tier="novice", mode="points"):
    return Table.load(start_scored(user, tier, mode, ServerSeed.new(), SEED).pk)


def play_out(table, seed=0, until=lambda state: False):
    rng = Random(seed)
    while (state := table.state).turn is not None and not until(state):
        table = submit(table, state.turn, random_move(state, rng), Actor.PLAYER)
    return table


def room_of(host, *guests, **choices):
    room = membership.open_room(Room(tier="novice", **choices), host, host.username)
    for guest in guests:
        membership.join(room, guest, guest.username, room.ticket, SEED)
    return room


def friends_game(host, *guests, **choices):
    room = room_of(host, *guests, **choices)
    membership.get_ready(host.member, room.ticket, SEED, start=True)
    return Table.load(membership.game_under_way(room).pk)
