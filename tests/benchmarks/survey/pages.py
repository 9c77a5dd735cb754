"""Requests every address of the site, in this process, so that its CPU time is exact.

Each function yields the requests for the addresses that it `covers`. What it does between them is
not timed.
"""

import gc
import time
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from asgiref.sync import async_to_sync
from django.contrib import admin
from django.contrib.auth.models import Group
from django.contrib.auth.tokens import default_token_generator
from django.contrib.contenttypes.models import ContentType
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve, reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from accounts.models import DeviceLink
from games import workers
from games.admin import ReadOnlyAdmin
from games.clubs.models import Club
from games.coach.book import entries
from games.contests.models import Contest
from games.engine.cards import DECK_RANKS
from games.friends.chat import PHRASES
from games.friends.models import ChatLine
from games.groups.models import PlaceRequest
from games.models import Game
from games.puzzles import collection
from games.tables.table import Table
from tests.contests.support import CHOICES
from tests.friends.support import vanish
from tests.support.games import SEED, new_user, play_out, rigged, shuffled, signed_in, some_hex
from tests.support.puzzles import puzzle_game

from .sites import PASSWORD

HTMX = {"HX-Request": "true"}
HASHES, WAITS = "hashes a password", "waits for a worker"
COVERED = {}  # the names of the addresses, by the function that requests them


class Request(NamedTuple):
    path: str
    form: dict | None = None  # makes it a POST
    note: str = ""
    client: Client | None = None  # by default, that of the site's player
    headers: dict | None = None
    refusal: int | None = None  # the status, where the answer should be a refusal


def covers(names):
    def register(requests):
        COVERED[requests] = set(names.split())
        return requests

    return register


def missing():
    """Return the names of the site's addresses that nothing here requests."""
    return set(_names(get_resolver().url_patterns)).difference(*COVERED.values())


def _names(patterns, prefix=""):
    for one in patterns:
        if isinstance(one, URLResolver):
            yield from _names(one.url_patterns, f"{one.namespace}:" if one.namespace else prefix)
        elif one.name:
            yield prefix + one.name
        elif not prefix:  # the admin's unnamed addresses only redirect
            yield str(one.pattern)


def timings(site, runs):
    for started in workers.start():
        started.result()
    gc.freeze()  # as the server does
    for requests in COVERED:
        for _ in range(0 if requests is starting_over else runs):
            yield from timings_of(requests, site)
    workers.stop()


def timings_of(requests, site):
    unseen = set(COVERED[requests])
    for request in requests(site):
        match, client = resolve(urlsplit(request.path).path), request.client or site.me
        name = match.view_name if match.url_name else match.route
        send = client.get if request.form is None else client.post
        cpu, wall = time.process_time(), time.perf_counter()
        response = send(request.path, request.form, headers=request.headers)
        if response.streaming:
            async_to_sync(_drain)(response)
        cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
        status = response.status_code
        assert status == request.refusal if request.refusal else status < 400, (request, status)
        unseen.discard(name)
        yield (
            f"{send.__name__.upper():4} {name}" + f" ({request.note})" * bool(request.note),
            cpu,
            wall,
        )
    assert not unseen, f"{requests.__name__} never requested {unseen}"


async def _drain(response):
    async for _chunk in response.streaming_content:
        pass


def _seeds():
    return {"ticket": some_hex(32), "seed": some_hex(32)}


def _finish_game(site):
    play_out(Table.load(Game.objects.under_way_for(site.user).first().pk), site.rng.random())


@covers("lobby save_choices play table save_settings help set_language manifest favicon.ico")
def lobby(site):
    choices = {"tier": site.rng.choice(["novice", "regular", "master"]), "mode": "rob"}
    yield Request("/")
    yield Request("/", note="a visitor", client=Client())
    yield Request("/choices/", choices)
    yield Request("/play/", choices | _seeds())
    slug = Game.objects.under_way_for(site.user).first().slug
    yield Request(f"/games/{slug}/table/")
    _finish_game(site)
    yield Request(f"/games/{slug}/table/", note="over")
    yield Request("/settings/", {"pace": "quick"})
    yield Request("/language/", {"language": "en"}, client=Client())
    yield from map(Request, ["/help/", "/manifest.webmanifest", "/favicon.ico"])


@covers("lessons play_lesson plays large_type")
def learning(site):
    learner = signed_in(new_user())
    yield Request("/lessons/")
    yield Request("/lessons/bidding/play/", {}, client=learner)
    yield Request("/help/plays/?wild")
    yield Request("/large-type/", {"large_type": "true"}, client=learner)


@covers("history statistics")
def history(site):
    yield Request("/history/")
    yield Request(f"/history/?page={site.rng.randint(2, 1000)}", note="some page")
    yield Request("/history/?page=99999", note="the last page")
    yield Request("/statistics/")


@covers("replay shuffle download share practise coach line reading")
def replay(site):
    game = play_out(shuffled(site.user), site.rng.random()).game
    yield Request(f"/games/{game.slug}/shuffle/")
    url = site.some_game().get_absolute_url()
    yield Request(url)
    yield Request(f"{url}?step={site.rng.randrange(60)}", note="a step", headers=HTMX)
    yield Request(f"{url}reading/?step={site.rng.randrange(40)}", note=WAITS)
    yield Request(f"{url}record.json")
    yield Request(f"{url}share/", {"shared": "yes"})
    yield Request(f"{url}practice/", {"step": 0})
    _finish_game(site)
    yield Request(f"{url}coach/", {"step": 0}, WAITS)
    yield Request(f"/games/{site.lost}/line/10/")


@covers("rating how_played book book_kind gather_mistakes question answer")
def coach(site):
    yield Request("/rating/")
    yield Request(f"/games/{site.lost}/how-played/")
    yield Request(f"{site.some_game().get_absolute_url()}how-played/", note="some game")
    yield Request("/book/")
    yield Request("/book/gather/", {}, WAITS)
    yield Request("/book/kinds/sure-win/")
    question = entries(site.user).get(seat__game__slug=site.lost, step=13).get_absolute_url()
    yield Request(question)
    yield Request(f"{question}answer/", {"cards": ""})


@covers(
    "puzzles puzzle_chapter puzzle play_puzzle next_puzzle own_puzzle play_own_puzzle nudge "
    "solution refutation debrief take_back"
)
def puzzles(site):
    puzzle = site.rng.choice(list(collection.by_hands().values()))
    yield from map(Request, ["/puzzles/", "/puzzles/chapters/bomb/"])
    yield Request("/puzzles/next/", {})
    yield Request(puzzle.get_absolute_url())
    yield Request(f"{puzzle.get_absolute_url()}play/", {})
    slug = puzzle_game(site.user, puzzle.hands).game.slug
    for aid in ("nudge", "solution", "refutation", "debrief"):
        yield Request(f"/games/{slug}/{aid}/", {}, WAITS)
    yield Request(f"/games/{slug}/take-back/", {"ply": 1, "to": "start"})
    cards = "".join(site.rng.sample(DECK_RANKS, 20))
    hands = urlencode({"mine": cards[:10], "next": cards[10:], "sides": "two"})
    yield Request("/puzzles/own/")
    yield Request(f"/puzzles/own/?{hands}", note=WAITS)
    yield Request(f"/puzzles/own/play/?{hands}", {}, WAITS)


@covers("board play_on open_record")
def board(site):
    hand = "".join(site.rng.sample(DECK_RANKS.replace("3", ""), 17))
    position = urlencode({"hand": hand, "plays": "3", "sides": "last"})
    yield from map(Request, ["/ask/", "/ask/record/"])
    yield Request(f"/ask/?{position}&do=P", note="a play is entered", headers=HTMX)
    yield Request(f"/ask/?hand={hand}", note=f"a bid, which {WAITS}")
    yield Request(f"/ask/?{position}", note=WAITS)
    yield Request(f"/ask/play/?{position}", {}, WAITS)
    _finish_game(site)
    record = site.me.get(f"{site.some_game().get_absolute_url()}record.json").text
    yield Request("/ask/record/", {"text": record, "seat": 0})


@covers("daily play_daily daily_results daily_compared")
def daily(site):
    today = timezone.localdate()
    yield Request("/daily/")
    yield Request(f"/daily/{today}/play/", {}, client=signed_in(new_user()))
    yield Request(f"/daily/{today}/results/")
    yield Request(f"/games/{site.daily_game.slug}/compared/")


@covers(
    "friends room room_link join ask_for_place answer_request ready queue say room_settings "
    "show_hand remove_member hand_over free_seat leave_room scoreboard share_scoreboard "
    "private_table"
)
def friends(site):
    room, url = site.room, site.room.get_absolute_url()
    yield Request("/friends/")
    choices = {"mode": "rob", "tier": "master", "pace": "quick", "clock": 30, "rotation": "stay"}
    yield Request("/friends/", choices | {"nickname": "A", "match_length": 0}, client=Client())
    yield from map(Request, [url, f"{url}link/"])
    yield Request(url, note="an invitation", client=Client())
    yield Request(site.match.get_absolute_url())
    yield Request(f"{site.match.get_absolute_url()}share/", {"shared": "yes"})
    yield Request(f"/games/{site.friends_game.slug}/table/", note="in the long match")
    yield Request(f"/games/{site.friends_game.slug}/private/", client=Client(), refusal=403)
    ChatLine.objects.all().delete()  # or the fourth run would be talking too fast
    yield Request(f"{url}say/", {"phrase": site.rng.choice(list(PHRASES))})
    yield Request(f"{url}settings/", {"clock": 0})

    visitor, newcomer = signed_in(user := new_user()), signed_in(new_user())
    room.refresh_from_db()
    seeds = {"ticket": room.ticket, "seed": SEED}
    yield Request(f"{url}join/", seeds | {"nickname": user.username, "watch": 1}, client=visitor)
    yield Request(f"{url}queue/", {"wanted": "no"}, client=visitor)
    member, host = room.members.get(user=user), room.members.get(user=site.user)
    yield Request(f"{url}show-hand/", {"id": member.pk})
    yield Request(f"{url}hand-over/", {"id": member.pk})
    visitor.post(f"{url}hand-over/", {"id": host.pk})
    vanish(user)
    yield Request(f"{url}old-place/", {"nickname": member.nickname}, client=newcomer)
    yield Request(f"{url}answer/", {"id": PlaceRequest.objects.latest("pk").pk})
    yield Request(f"{url}free-seat/", {"id": member.pk})
    yield Request(f"{url}remove/", {"id": member.pk})
    (passer := Client()).post(f"{url}join/", seeds | {"nickname": some_hex(8), "watch": 1})
    yield Request(f"{url}leave/", {}, client=passer)
    yield Request(f"{url}ready/", seeds)


@covers(
    "contests contest contest_projector contest_deal contest_download contest_enter contest_play "
    "contest_old_place contest_answer contest_sit_out contest_come_back contest_start "
    "contest_remove contest_end"
)
def contests(site):
    url = site.contest.get_absolute_url()
    yield from map(Request, ["/contests/", url, f"{url}projector/", f"{url}deals/1/"])
    yield Request(f"{url}contest.json", note=WAITS)
    for form in ("own_time", "together"):
        organiser, entrant = signed_in(new_user()), signed_in(user := new_user())
        choices = CHOICES | {"form": form, "length": 24, "nickname": "A"}
        yield Request("/contests/", choices, form, organiser)
        url = Contest.objects.latest("pk").get_absolute_url()
        yield Request(url, note="an invitation", client=entrant)
        yield Request(f"{url}enter/", {"nickname": "B"}, client=entrant)
        yield Request(f"{url}play/", {}, form, entrant)
        for action in ("sit-out", "come-back", "start"):
            yield Request(f"{url}{action}/", {}, form, organiser)
        vanish(user)
        yield Request(f"{url}old-place/", {"nickname": "B"}, client=signed_in(new_user()))
        yield Request(
            f"{url}answer/", {"id": PlaceRequest.objects.latest("pk").pk}, client=organiser
        )
        yield Request(f"{url}remove/", {"id": user.entrants.get().pk}, client=organiser)
        yield Request(f"{url}end/", {}, client=organiser)


@covers(
    "clubs club club_week club_past club_members club_join club_old_place club_table club_contest "
    "club_to_contest club_act my_data"
)
def clubs(site):
    url = site.club.get_absolute_url()
    yield Request(url, note="200 members and a year" if site.is_large else "")
    for page in ("members/", "past/", f"weeks/{site.club.open_week}/", "table/", "contest/"):
        yield Request(url + page)
    yield Request(f"{url}contest/{site.contest.slug}/")
    yield Request(url, note="an invitation", client=Client())
    yield from map(Request, ["/clubs/", "/my-data.json"])

    owner, member = signed_in(new_user()), signed_in(user := new_user())
    yield Request("/clubs/", {"name": "A", "nickname": "A"}, client=owner)
    url = Club.objects.latest("pk").get_absolute_url()
    yield Request(f"{url}join/", {"nickname": "B"}, client=member)
    yield Request(f"{url}table/", {"at_once": "yes"}, client=member)
    yield Request(f"{url}contest/", CHOICES | {"nickname": "B"}, client=member)
    yield Request(f"{url}old-place/", {"nickname": "B"}, client=Client())
    yield Request(f"{url}do/answer/", {"id": PlaceRequest.objects.latest("pk").pk}, "answer", owner)
    form = {"name": "B", "id": user.club_places.get().pk}
    for action in ("rename", "remove", "close"):
        yield Request(f"{url}do/{action}/", form, action, owner)


@covers(
    "account sign_up login logout delete_account password_change password_reset "
    "password_reset_confirm"
)
def accounts(site):
    yield from (Request(f"/accounts/{page}") for page in ("", "password/", "forgot/", "delete/"))
    visitor, name = Client(), f"u{some_hex(8)}"
    yield from (Request(f"/accounts/{page}/", client=visitor) for page in ("signup", "login"))
    passwords = dict.fromkeys(["password", "password1", "password2"], PASSWORD)
    yield Request("/accounts/signup/", passwords | {"username": name}, HASHES, visitor)
    yield Request("/accounts/logout/", {}, client=visitor)
    play_out(rigged(guest := new_user(is_guest=True)))
    yield Request("/accounts/login/", passwords | {"username": "admin"}, HASHES, signed_in(guest))
    site.user.refresh_from_db()
    user, token = b"%d" % site.user.pk, default_token_generator.make_token(site.user)
    yield Request(f"/accounts/reset/{urlsafe_base64_encode(user)}/{token}/", client=visitor)


@covers("devices make_device_link cancel_device_link use_device_link")
def devices(site):
    yield Request("/accounts/devices/make/", {})
    yield Request("/accounts/devices/")
    link = reverse("use_device_link", args=[DeviceLink.objects.get(used_by="").token])
    yield Request(link, client=(browser := Client()))
    yield Request(link, {}, client=browser)
    yield Request("/accounts/devices/cancel/", {})


MODELS = ["games_game", "games_ledgerentry", "games_contest", "games_club"]
MODELS += ["accounts_user", "auth_group"]
VIEWS = ["changelist", "change", "history", "add", "delete"]


@covers(
    "admin:index admin:app_list admin:login admin:logout admin:password_change admin:jsi18n "
    "admin:password_change_done admin:autocomplete admin:view_on_site "
    "admin:auth_user_password_change "
    + " ".join(f"admin:{model}_{view}" for model in MODELS for view in VIEWS)
)
def admin_site(site):
    for page in ("", "games/", "password_change/", "password_change/done/", "jsi18n/"):
        yield Request(f"/admin/{page}")
    yield Request("/admin/login/", client=Client())
    yield Request("/admin/logout/", {}, client=signed_in(site.user))
    yield Request("/admin/autocomplete/", refusal=403)  # no form here has such a field
    yield Request(f"/admin/accounts/user/{site.user.pk}/password/")
    game = site.some_game()
    yield Request(f"/admin/r/{ContentType.objects.get_for_model(game).pk}/{game.pk}/")
    group, _is_new = Group.objects.get_or_create(name="staff")
    for row in (game, site.user.ledger.last(), site.contest, site.club, site.user, group):
        name = f"admin:{row._meta.app_label}_{row._meta.model_name}"
        rows = reverse(f"{name}_changelist")
        yield Request(rows)
        yield Request(f"{rows}?q=admin", note="the busiest player")
        yield Request(f"{rows}?q={some_hex(4)}", note="nobody")
        yield Request(f"{rows}?p={max(type(row).objects.count() // 101, 1)}", note="a late page")
        yield Request(f"{rows}{row.pk}/change/")
        yield Request(f"{rows}{row.pk}/history/")
        refusal = 403 if isinstance(admin.site.get_model_admin(type(row)), ReadOnlyAdmin) else None
        yield Request(f"{rows}add/", refusal=refusal)
        yield Request(f"{rows}{row.pk}/delete/", refusal=refusal)
    yield Request("/admin/games/game/?tier__exact=master&outcome__exact=peasants", note="filtered")


@covers("download_all reset delete_account")
def starting_over(site):
    """These come last and once: the download takes long, and the others undo the site."""
    site.me = signed_in(site.user)
    yield Request("/history/games.jsonl")
    yield Request("/reset/", {})
    yield Request("/accounts/delete/", {"password": PASSWORD}, HASHES)
