"""Computes a rating: a running mean of each game's form, on a scale that the bots' play fixes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.bots.judging.scale import MARKS, scale
from games.models import Tier

from .models import RatedGame

PRESUMED_GAMES = 4  # a newcomer starts as if after this many of `novice`'s usual games
PRESUMED_VARIANCE = 1.5  # of one game's form
MEMORY = 100  # from this many games on, each new one has that share of the say
FORGOTTEN = 12 * MEMORY  # games, after which one's say is below a hundredth of a point
PLACEMENT_GAMES = 20  # until then a rating says too little to be shown
RANKS = {
    0: _("Bronze"),
    1100: _("Silver"),
    1350: _("Gold"),
    1600: _("Platinum"),
    1750: _("Diamond"),
    1950: _("Grandmaster"),
}
POINTS_DRAWN = 390  # within what a chart draws
AXIS = range(950, 2050)  # the part of the scale that is drawn


class Rating(NamedTuple):
    form: float = 0
    games: int = 0  # whole ones
    variance: float = PRESUMED_VARIANCE
    noise: float = 1 / PRESUMED_GAMES  # the mean's variance, as a share of one game's

    def after(self, form: float, share: float) -> "Rating":
        """Return the rating after one more game, of which the player made `share` of the choices.

        The rest counts as their usual play, and such a game can only lower the rating.
        """
        say = 1 / min(PRESUMED_GAMES + self.games + 1, MEMORY)
        surprise = form - share * self.form
        if share < 1:
            return Rating(self.form + say * min(surprise, 0), self.games, self.variance, self.noise)
        return Rating(
            self.form + say * surprise,
            self.games + 1,
            self.variance + say * (surprise**2 - self.variance),
            (1 - say) ** 2 * self.noise + say**2,
        )

    @property
    def value(self) -> int:
        return round(scale().rating(self.form))

    @property
    def margin(self) -> int:
        """Return half the width of the rating's 95% confidence interval."""
        error = 1.96 * (self.variance * self.noise) ** 0.5
        width = scale().rating(self.form + error) - scale().rating(self.form - error)
        return int(round(width / 2, -1))

    @property
    def is_settled(self) -> bool:
        return self.games >= PLACEMENT_GAMES

    @property
    def games_to_settle(self) -> int:
        return max(PLACEMENT_GAMES - self.games, 0)

    @property
    def placement(self) -> str:
        """Return what is shown in place of a rating that isn't settled."""
        return _("Placing %(games)s/%(needed)s") % {"games": self.games, "needed": PLACEMENT_GAMES}

    @property
    def rank(self) -> str:
        return str(RANKS[max(floor for floor in RANKS if floor <= self.value)])

    @property
    def on_axis(self) -> dict[str, object]:
        """Return where to draw the rating, its interval and the bots, in per cent of the axis."""
        low, high = _place(self.value - self.margin), _place(self.value + self.margin)
        bots = [(Tier(level).label, mark, _place(mark)) for level, mark in MARKS.items()]
        return {"at": _place(self.value), "low": low, "width": high - low, "bots": bots}


def _place(rating: int) -> int:
    return round(100 * min(max((rating - AXIS.start) / len(AXIS), 0), 1))


def rated_games(user: User | None) -> QuerySet[RatedGame]:
    if user is None:
        return RatedGame.objects.none()
    return RatedGame.objects.filter(user=user, due_at=None).order_by("pk")


def course(games: Iterable[tuple[float, float]]) -> Iterator[Rating]:
    """Yield the starting rating, and then the rating after each game's form and share."""
    rating = Rating()
    yield rating
    for form, share in games:
        yield (rating := rating.after(form, share))


def sampled_course(games: Iterable[tuple[float, float]]) -> tuple[Rating, list[int]]:
    """Return the final rating, and evenly spaced values since it settled, with both extremes."""
    forms = []
    for rating in course(games):
        if rating.is_settled:
            forms.append(rating.form)
    if not forms:
        return rating, []
    kept = {*range(0, len(forms), len(forms) // POINTS_DRAWN + 1), len(forms) - 1}
    kept |= {forms.index(max(forms)), forms.index(min(forms))}
    return rating, [Rating(forms[game]).value for game in sorted(kept)]


def rating_after(games: QuerySet[RatedGame]) -> Rating:
    """Return the rating after these games, of which the oldest are forgotten."""
    # Only whole games push old ones out, or leaving could raise a rating.
    for oldest in games.filter(share=1).reverse().values_list("pk", flat=True)[FORGOTTEN:][:1]:
        games = games.filter(pk__gte=oldest)
    *_earlier, rating = course(games.values_list("form", "share"))
    return rating


def rating_of(user: User | None) -> Rating:
    return rating_after(rated_games(user))


def rating_before(rated: RatedGame) -> Rating:
    """Return the rating that a game's player had when they began it."""
    earlier = RatedGame.objects.filter(user=rated.user_id, due_at=None, pk__lt=rated.pk)
    return rating_after(earlier.order_by("pk"))
