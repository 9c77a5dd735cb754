"""Users and games in the database, made through the same doors as the site uses."""

from random import Random

from django.conf import settings
from django.test import Client

from accounts.models import User
from games.friends import dealing, membership, rooms
from games.friends.models import Member, Room
from games.models import BASES, Actor, Game, GameKind, Player, Seat
from games.scores.kind import start_scored
from games.tables.moves import submit
from games.tables.seeds import ServerSeed
from games.tables.starting import start
from games.tables.table import Table

from .deals import ONE_PLAY, random_move, scripted

SEED = "5" * 32
CHANCE = Random()  # seeded for each test
WIN_AT_ONCE = (3, "33344455566677789TJQ")  # in ONE_PLAY: a spring at ×3, so +120 for beginners


def some_hex(digits):
    return CHANCE.randbytes(digits // 2).hex()


def new_user(name=None, settings=None, **fields):
    user = User.objects.create_user(name or f"u{some_hex(8)}", **fields)
    if settings:
        Player.remember(user, **settings)
    return user


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def session_of(user):
    return signed_in(user).cookies[settings.SESSION_COOKIE_NAME].value


def rigged(user, deal=ONE_PLAY, *script, tier="novice", mode="points", **house_rules):
    """A scored game on a chosen deal, after the script's moves."""
    game = Game(kind=GameKind.SCORED, tier=tier, mode=mode, base=BASES[tier], **house_rules)
    game.slug = some_hex(12)
    start(game, [Seat(index=0, user=user, is_staked=True)], deal)
    return advance(Table.load(game.pk), *script)


def advance(table, *script):
    for seat, move, _ in scripted(table.state, script):
        table = submit(table, seat, move, Actor.BOT if table.seats[seat].bot else Actor.PLAYER)
    return table


def shuffled(user, tier="novice", mode="points", **house_rules):
    table = start_scored(user, ServerSeed(some_hex(32)), SEED, tier=tier, mode=mode, **house_rules)
    return _with_seeded_name(table.game)


def _with_seeded_name(game):
    Game.objects.filter(pk=game.pk).update(slug=some_hex(12))
    return Table.load(game.pk)


def play_out(table, seed=0, until=lambda state: False):
    rng = Random(seed)
    while (state := table.state).turn is not None and not until(state):
        table = submit(table, state.turn, random_move(state, rng), Actor.PLAYER)
    return table


def room_of(host, *guests, **choices):
    """The first two guests sit, and the others watch."""
    room = membership.open_room(Room(tier="novice", **choices), host, host.username, "grandpa")
    room.ticket = some_hex(32)
    room.save()
    for number, guest in enumerate(guests):
        newcomer = Member(user=guest, nickname=guest.username, seed=SEED)
        membership.join(room, newcomer, room.ticket, sits=number < 2)
    return room


def friends_game(host, *guests, **choices):
    room = room_of(host, *guests, **choices)
    dealing.get_ready(rooms.member_of(host), room.ticket, SEED, start=True)
    return _with_seeded_name(rooms.game_under_way(room))


def next_deal(room):
    """Everyone who has a seat asks for another."""
    room.refresh_from_db()
    for member in room.members.exclude(index=None):
        dealing.get_ready(member, room.ticket, SEED)
    return Table.load(rooms.game_under_way(room).pk)
