import json
from datetime import timedelta
from random import Random

import pytest
from django.test import Client
from django.utils import timezone

from games.bots.bot import Level
from games.bots.judging.scale import MARKS, scale
from games.bots.levels import bot_version
from games.coach import rater, ratings
from games.coach.models import BookEntry, RatedGame
from games.coach.ratings import Rating, course, rating_of, sampled_course
from games.engine.moves import Lay, Leave
from games.engine.records import write_record
from games.models import Actor
from games.tables.moves import submit
from tests.support.coach import SURE_WIN, THROWN_AWAY, lost_game, rate_all, text_of
from tests.support.deals import ONE_PLAY
from tests.support.games import WIN_AT_ONCE, new_user, play_out, rigged, shuffled, signed_in
from tests.support.servers import manage, wait_until

pytestmark = pytest.mark.django_db


def form_line(client, table):
    answer = client.get(f"/games/{table.game.slug}/how-played/")
    return answer.status_code, answer.text


def test_the_pins_were_measured_with_the_shipped_bots():
    assert scale().bots == [bot_version(level) for level in Level], "see docs/coach.md"


def test_each_bots_usual_game_leads_to_its_mark():
    def settled(form):
        return list(course([(form, 1)] * 1500))[-1].value

    forms = {Level.NOVICE: 0, Level.REGULAR: scale().regular, Level.MASTER: 1}
    assert {level: settled(form) for level, form in forms.items()} == MARKS
    for as_landlord, (novice, master) in ((True, scale().landlord), (False, scale().peasant)):
        assert [scale().form(one, as_landlord=as_landlord) for one in (novice, master)] == [0, 1]


def test_the_margin_holds_the_true_rating_about_nineteen_times_in_twenty():
    rng, truth = Random(0), scale().rating(0.5)
    ratings = [list(course((rng.gauss(0.5, 1), 1) for _ in range(60)))[-1] for _ in range(400)]
    assert 0.88 < sum(abs(one.value - truth) <= one.margin for one in ratings) / 400 < 0.99
    assert ratings[0].margin < Rating().margin / 3
    assert (Rating().games_to_settle, ratings[0].games_to_settle) == (20, 0)


def test_a_result_says_how_the_game_was_played_once_it_is_rated(me, user):
    won = rigged(user, ONE_PLAY, *WIN_AT_ONCE)
    assert "正在评定这局的发挥…" in me.get(f"/games/{won.game.slug}/table/").text
    assert form_line(me, won) == (204, "")
    rate_all()
    assert form_line(me, won) == (200, "这局出牌很好 · 定级中 1/20")
    for page in ("/", "/rating/"):
        assert "定级中 1/20" in me.get(page).text
        assert "±" not in text_of(me.get(page).text)


def test_a_rating_is_shown_from_the_twentieth_game(me, user, monkeypatch):
    monkeypatch.setattr(ratings, "PLACEMENT_GAMES", 1)
    won = rigged(user, ONE_PLAY, *WIN_AT_ONCE)
    rate_all()
    before = rating_of(user).value
    assert form_line(me, won) == (200, f"这局出牌很好 · 定级完成，技术分 {before}")
    lost = lost_game(user)
    rate_all()
    assert (after := rating_of(user).value) < before
    assert form_line(me, lost)[1].endswith(f" · 技术分 {after}（{after - before:+}）")
    assert form_line(signed_in(new_user()), lost) == form_line(Client(), lost) == (204, "")
    assert f'id="rating">{after}<' in me.get("/").text
    page = me.get("/rating/").text
    assert f"当地主 {after} 当农民 定级中 0/1" in text_of(page)
    assert page.count('class="chart"') == 1


@pytest.mark.parametrize(("mistakes", "remark"), [([], "very_good"), ([0], "doubtful"), (None, "")])
def test_a_game_is_praised_only_once_a_review_has_found_no_mistake(user, mistakes, remark):
    rigged(user, ONE_PLAY, *WIN_AT_ONCE)
    rater.store([(rater.load(*rater.claim()), rater.Findings({0: 10}, mistakes))])
    assert RatedGame.objects.get().remark == remark
    assert BookEntry.objects.count() == len(mistakes or [])


def test_only_scored_games_on_plain_deals_are_rated(me, user):
    clumped, doubled = (
        play_out(shuffled(user, **{rule: True})) for rule in ("clumped", "doubling")
    )
    submit(shuffled(user), 0, Leave(), Actor.PLAYER)
    assert [rated.game for rated in RatedGame.objects.all()] == [doubled.game]
    assert "不洗牌的牌局不计技术分" in me.get(f"/games/{clumped.game.slug}/table/").text


def test_leaving_and_autopilot_never_raise_a_rating_and_hide_no_mistake(user):
    lost_game(user)
    rate_all()
    low = rating_of(user)
    submit(rigged(user, SURE_WIN, *THROWN_AWAY[:1]), 0, Leave(), Actor.PLAYER)
    table = rigged(user, ONE_PLAY, 3)
    submit(table, 0, Lay(table.state.hands[0]), Actor.AUTOPILOT)
    rate_all()
    assert rating_of(user) == low
    other = new_user()
    submit(rigged(other, SURE_WIN, *THROWN_AWAY, "8", "Q", "", ""), 0, Leave(), Actor.PLAYER)
    rate_all()
    assert rating_of(other).value < Rating().value
    assert rating_of(other).games == 0
    assert Rating(form=-1).after(form=2, share=0.9).form == -1


def test_a_reset_keeps_the_rating_and_a_deletion_takes_it(me, user):
    lost_game(user)
    rate_all()
    before = rating_of(user)
    assert "技术分和错题本不受影响" in me.get("/").text
    me.post("/reset/")
    assert rating_of(user) == before != Rating()
    assert BookEntry.objects.exists()
    user.delete()
    assert (RatedGame.objects.count(), BookEntry.objects.count()) == (0, 0)


def test_a_guests_rating_and_book_come_along_on_signing_in():
    guest, account = new_user(is_guest=True), new_user("阿明", password="a long password")
    lost_game(guest)
    rate_all()
    rating, entries = rating_of(guest), BookEntry.objects.count()
    signed_in(guest).post("/accounts/login/", {"username": "阿明", "password": "a long password"})
    assert rating_of(account) == rating
    assert BookEntry.objects.filter(user=account).count() == entries > 0


def test_a_claim_is_one_processs_until_it_lapses(user):
    lost_game(user)
    (first,) = rater.claim()
    assert rater.claim() == []
    RatedGame.objects.update(due_at=timezone.now() - timedelta(seconds=1))
    rate_all()
    rating = rating_of(user)
    rater.store([(rater.load(first), rater.Findings({}, None))])
    assert rating_of(user) == rating
    assert rating.games == 1


def test_the_server_rates_games_that_it_did_not_see_end(server, user):
    lost_game(user)
    wait_until(lambda: rating_of(user).games == 1, seconds=90)
    assert RatedGame.objects.get().points < -20


def test_rate_answers_each_record_and_needs_no_database(user, tmp_path):
    records = [write_record(one.state) for one in (lost_game(user), rigged(user, ONE_PLAY, 3))]
    (file := tmp_path / "games.json").write_text(json.dumps(records, indent=2))
    done = manage("rate", file, "--seat", 0, DDZ_DATA_DIR=tmp_path / "data")
    rate_all()
    assert list(map(json.loads, done.stdout.splitlines())) == [
        {"points": round(RatedGame.objects.get().points, 1)},
        {"error": "the game is not over"},
    ]
    assert (done.returncode, (tmp_path / "data").exists()) == (1, False)


def test_a_long_course_is_drawn_from_few_points_that_keep_its_peak_and_its_end():
    games = [(3.0 if number == 4321 else number % 2 / 2, 1) for number in range(5000)]
    every = [rating.value for rating in course(games) if rating.is_settled]
    latest, drawn = sampled_course(games)
    assert len(drawn) < 400
    assert (drawn[-1], max(drawn), min(drawn)) == (latest.value, max(every), min(every))
    assert latest.games == 5000
