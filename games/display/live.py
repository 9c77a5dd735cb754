"""The parts of a table that is being played."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.bidding import Mode
from games.engine.cards import RANKS, Cards
from games.engine.scoring import cost_of_leaving
from games.engine.state import Phase
from games.models import GameKind, Player
from games.tables.presence import is_away
from games.tables.schedule import deadline
from games.tables.seeds import ServerSeed
from games.tables.table import Table

from .cards import as_laid
from .narration import last_move, prompt
from .parts import Part, facts, part
from .people import profiles
from .scene import Scene
from .wording import bid_name, bids_made, play_name


def quote(table: Table, seat: int) -> int:
    """What leaving now would take from the score."""
    return cost_of_leaving(table.state, seat) if table.game.kind == GameKind.SCORED else 0


class LiveScene(Scene):
    def __init__(self, table: Table, seat: int, offer: ServerSeed) -> None:
        cast = profiles(table.seats, table.game.tier)
        super().__init__(table.game, table.seats, cast, table.view(seat))
        self.table, self.offer, self.own = table, offer, table.seats[seat]
        self.my_turn = self.view.turn == seat

    def parts(self) -> dict[str, Part]:
        view = self.view
        score = (getattr(self.own.user, "player", None) or Player()).score
        return super().parts() | {
            "status": self.status(score, self.game.room.code if self.game.room else ""),
            "counter": self.counter(),
            "bids": self.bids(),
            "clock": self.clock(),
            "quote": part(
                "quote",
                kind=self.game.kind,
                amount=quote(self.table, view.seat),
                role=self.role(view.seat),
            ),
            "result": self.result(score),
            "state": self.state(),  # last: scripts react to it, and then find the rest in place
        }

    def seat(self, seat: int, note: str = "") -> Part:
        profile = self.seats[seat]
        if profile.bot and profile.nickname:
            note = "stand-in"
        elif self.view.turn is None:
            note = "ready" if profile.user_id in self.table.ready else ""
        elif self.game.room and seat != self.view.seat and is_away(profile):
            note = "away"
        elif profile.autopilot:
            note = "autopilot"
        return super().seat(seat, note)

    def laid(self, seat: int) -> Part:
        if self.view.final_hands and (leftover := self.view.final_hands[seat]):
            return part("laid", cards=leftover, leftover=True)
        return super().laid(seat)

    def counter(self) -> Part:
        if not (self.own.user and self.own.user.counter):
            return part("counter")
        unseen = self.view.unseen
        return part("counter", counts=tuple(unseen.count(rank) for rank in RANKS))

    def bids(self) -> Part:
        auction = self.view.auction
        if not (self.my_turn and self.view.phase is Phase.BIDDING):
            return part("bids")
        return part(
            "bids",
            bids=tuple(
                (bid, bid_name(auction.mode, auction.bids, bid), bid in auction.open_bids)
                for bid in range(4 if auction.mode is Mode.POINTS else 2)
            ),
        )

    def clock(self) -> Part:
        if (due := deadline(self.table)) is None:
            return part("clock")
        seconds = max((due - timezone.now()).total_seconds(), 0)
        return part("clock", seconds=f"{seconds:.1f}", place=self.place(self.view.turn))

    def result(self, score: int) -> Part:
        if self.view.turn is not None:
            return part("result")
        room = self.game.room
        return part(
            "result",
            result=self.outcome(self.table.tally),
            slug=self.game.slug,
            kind=self.game.kind,
            tier=self.game.tier,
            mode=self.game.mode,
            code=room and room.code,
            offer=ServerSeed.for_room(room) if room else self.offer,
            score=score,
        )

    def state(self) -> Part:
        view = self.view
        following = self.my_turn and self.to_beat is not None
        stuck = following and self.table.state.must_pass
        return facts(
            **self.stage(),
            ply=self.table.ply,
            redeals=self.table.redeals,
            can_pass=following,
            stuck=stuck,
            autopilot=self.own.autopilot,
            prompt=self._prompt(following=following, stuck=stuck),
            **last_move(view, self.profiles)._asdict(),
        )

    def _prompt(self, *, following: bool, stuck: bool) -> str:
        view = self.view
        if view.turn is not None and self.own.autopilot:
            if self.own.timed_out:
                return _("Your time ran out, so autopilot is playing")
            return _("Autopilot is playing for you")
        if self._is_held_up():
            return _("A player is offline. The host can set a clock in Settings.")
        if view.turn is not None and self.table.redeals and not view.auction.bids:
            return _("Everyone passed, so here is a new deal")
        return prompt(view, self.profiles, following=following, stuck=stuck)

    def _is_held_up(self) -> bool:
        room, turn = self.game.room, self.view.turn
        if not room or room.clock or turn is None or self.my_turn:
            return False
        return is_away(self.seats[turn]) and not self.seats[turn].autopilot

    def moves(self) -> Part:
        """This game's moves so far: a name, a word or cards, and whether it opens a trick."""
        names, turns = [profile.name for profile in self.profiles], self.view.turns
        moves: list[tuple[str, str, Cards, bool]]
        moves = [(names[seat], word, (), False) for seat, word in bids_made(self.view.auction)]
        for number, (seat, cards, play) in enumerate(turns):
            leads = not any(turn.cards for turn in turns[:number][-2:])
            moves.append((names[seat], play_name(play), as_laid(cards, play), leads))
        return part("moves", moves=tuple(moves))
