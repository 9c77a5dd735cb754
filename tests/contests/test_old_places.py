from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.groups.models import PlaceRequest
from tests.support.games import new_user, signed_in

from .support import (
    begin_own_deal,
    make_contest,
    panel,
    people,
    play_own_deal,
    post,
    started,
    vanish,
)

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("no_shared_server")]


def ask(contest, owner):
    asker = new_user()
    return asker, post(asker, contest, "old-place", nickname=owner.username).status_code


def answer(user, contest, **form):
    request = PlaceRequest.objects.latest("pk")
    return post(user, contest, "answer", id=request.pk, **form).status_code


def test_a_yes_moves_the_results_and_the_paused_deal_and_a_no_moves_nothing():
    organiser, lost, other = users = people(3)
    contest = make_contest(*users, form="own_time")
    finished, paused = play_own_deal(lost, contest).game, begin_own_deal(lost, contest)
    impostor, _status = ask(contest, lost)
    assert answer(other, contest, agrees="yes") == 403
    answer(organiser, contest)
    assert not impostor.entrants.exists()

    asker, _status = ask(contest, lost)
    assert lost.username in panel(organiser, contest, "question")
    answer(organiser, contest, agrees="yes")
    assert panel(asker, contest, "ways_in") == contest.get_absolute_url()
    assert begin_own_deal(asker, contest) == paused
    assert [seat.game for seat in lost.seats.all()] == [finished]
    (entry,) = signed_in(asker).get("/my-data.json").json()["contests"]
    assert (entry["nickname"], entry["games"]) == (lost.username, [finished.slug, paused.slug])


def test_the_organisers_own_place_is_answered_for_by_who_entered_first():
    organiser, first, second = users = people(3)
    contest = started(users)
    assert ask(contest, organiser)[1] == 409  # while they are online
    vanish(organiser)
    asker, _status = ask(contest, organiser)
    assert answer(second, contest, agrees="yes") == 403
    answer(first, contest, agrees="yes")
    assert asker.entrants.get().is_organiser
    assert panel(asker, contest, "status") == first.seats.get().game.get_absolute_url()


def test_an_organiser_who_has_stopped_coming_is_stood_in_for():
    organiser, first, lost = users = people(3)
    contest = make_contest(*users, form="own_time")
    asker, _status = ask(contest, lost)
    assert answer(first, contest, agrees="yes") == 403
    User.objects.filter(pk=organiser.pk).update(last_seen=timezone.localdate() - timedelta(3))
    answer(first, contest, agrees="yes")
    assert asker.entrants.get().nickname == lost.username
