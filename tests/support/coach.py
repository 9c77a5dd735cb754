"""Games with a mistake in them, and the coach's work done without a server."""

import re

from games.bots.judging.hindsight import look_back, points_by_turn
from games.bots.judging.lines import line_after
from games.bots.judging.verdicts import mistakes_in
from games.bots.judging.verdicts import review as judge
from games.bots.levels import load_master
from games.coach import book, rater, reviews
from games.coach.models import Review, Story
from games.engine.judging import parse_play

from .deals import deal_of
from .games import rigged

# Seat 0 comes down to AA and an 8, with every 2 and joker gone.
SURE_WIN = deal_of("34567889TJQKA2222", "3334445556669TTTQ", bottom="ABR")
THROWN_AWAY = (3, "3456789TJQK", "", "", "2222", "", "", "BR", "", "")


def lost_game(user):
    """Seat 0 misses a sure win twice: it leads the 8 at move 10, and passes at move 13."""
    return rigged(user, SURE_WIN, *THROWN_AWAY, "8", "Q", "", "", "333444555666", "", "", "TTT9")


def rate_all():
    while claimed := [rater.load(rated) for rated in rater.claim()]:
        rater.store([(one, _findings(one.end, one.seat.index)) for one in claimed])


def _findings(end, seat):
    mistakes = [len(state.turns) for state, *_ in mistakes_in(load_master(), end, seat)]
    return rater.Findings(points_by_turn(load_master(), end, seat), mistakes)


def coached(table):
    """Rates and reviews seat 0's game in this process, with a line for each mistake."""
    master, seat = load_master(), table.seats[0]
    for step, decision in reviews.decisions(seat).items():
        review = Review.of(seat, step, judge(master, decision.position, decision.made))
        if review.is_mistake and decision.state.legal_plays():
            advice, reason = parse_play(review.advice, table.state.wild), decision.reason_in(review)
            line = line_after(master, decision.state, advice, decision.made, reason.read)
            review.line = line._asdict() if line else {}
        review.save()
    Story.objects.create(seat=seat, **look_back(master, table.state, 0)._asdict())
    book.take_in(seat)
    rate_all()
    return table.game.slug


def ask_coach(client, game):
    """As the page does. Returns the last answer."""
    step = 0
    while True:
        page = client.post(f"/games/{game.slug}/coach/", {"step": step}).text
        if not (found := re.search(r'"step": (\d+)', page)):
            return page
        step = found[1]


def text_of(html):
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())
