"""Builds the parts of the page for a table that is being played."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.bidding import Mode
from games.engine.plays import Kind
from games.engine.state import Phase

from .narration import last_move, moves_so_far, prompt
from .parts import Part, facts, part
from .reactions import reaction
from .scene import Scene, counter
from .snapshot import Snapshot
from .wording import FACTORS, bid_name, marked


class LiveScene(Scene):
    def __init__(self, known: Snapshot) -> None:
        super().__init__(known.view, known.setup.occupants)
        self.known, self.setup = known, known.setup
        if known.follows is not None:
            self.near_seat = known.follows
        self.my_turn = known.view.seat is not None and known.view.turn == known.view.seat

    def parts(self) -> dict[str, Part]:
        known = self.known
        return super().parts() | {
            "status": self.status(self.setup.title, self.setup.score),
            "counter": self.counter(),
            "open_hand": self.open_hand(),
            **({"open_hands": self.open_hands()} if self.view.open_hands else {}),
            **({"instruction": self.instruction()} if known.instruction else {}),
            "bids": self.bids(),
            "clock": self.clock(),
            "leaving_cost": self.leaving(),
            "result": self.result(),
            "saved_settings": facts(**self.setup.settings),
            "state": self.state(),  # last: scripts react to it, and then find the rest in place
        }

    def laid(self, seat: int) -> Part:
        is_in_view = bool(self.view.open_hands) and seat != self.view.seat
        if self.view.final_hands and not is_in_view and (leftover := self.view.final_hands[seat]):
            return part("laid", cards=marked(leftover, self.view.wild), leftover=True)
        return super().laid(seat)

    def open_hand(self) -> Part:
        cards = self.view.open_hand if self._sees_open_hand() else ()
        return part("open_hand", cards=marked(cards, self.view.wild))

    def open_hands(self) -> Part:
        hands = self.view.open_hands
        others = [seat for seat in range(len(hands)) if seat != self.view.seat]
        shown = tuple((self.occupants[seat].name, hands[seat]) for seat in others)
        return part("open_hands", hands=shown)

    def _sees_open_hand(self) -> bool:
        view = self.view
        has_it = view.landlord in (view.seat, self.known.follows)
        return bool(view.open_hand) and not has_it and view.turn is not None

    def counter(self) -> Part:
        if self.view.open_hands or not self.setup.settings.get("counter"):
            return part("counter")
        return counter(self.view)

    def instruction(self) -> Part:
        return part("instruction", text=self.known.instruction)

    def bids(self) -> Part:
        """Return the bidding or doubling buttons: each a command, key, value, name and flag."""
        view, auction = self.view, self.view.auction
        buttons: list[tuple[str, int, int, str, bool]] = []
        if self.my_turn and view.phase is Phase.BIDDING:
            for bid in range(4 if auction.mode is Mode.POINTS else 2):
                name = bid_name(auction.mode, auction.bids, bid)
                buttons.append(("bid", bid, bid, name, bid in auction.open_bids))
        elif self.my_turn and view.doubling:
            for key, factor in enumerate(view.doubling.open_factors):
                buttons.append(("double", key, factor, str(FACTORS[factor]), True))
        return part("bids", buttons=tuple(buttons))

    def clock(self) -> Part:
        waiting, place = self.known.waiting, self.place(self.view.turn)
        if waiting and (deadline := waiting.deadline):
            seconds = max((deadline - timezone.now()).total_seconds(), 0)
            # The deadline tells a new countdown from the last, which may have begun at as much.
            return part("clock", seconds=f"{seconds:.1f}", due=deadline.isoformat(), place=place)
        if waiting and waiting.may_be_hurried and not self.my_turn:
            return part("clock", may_hurry=True, place=place)
        return part("clock")

    def leaving(self) -> Part:
        known = self.known
        role = "" if self.view.seat is None else self.role(self.view.seat)
        return part(
            "leaving_cost", amount=known.cost_of_leaving, role=role, warning=known.leaving_warning
        )

    def result(self) -> Part:
        if self.setup.next_step is None:
            return part("result")
        return part(
            "result",
            result=self.outcome(),
            slug=self.setup.slug,
            is_scored=self.setup.is_scored,
            rules=tuple(self.view.rules.house_rules),
            score=self.setup.score,
            next=self.setup.next_step,
        )

    def state(self) -> Part:
        known, view = self.known, self.view
        return facts(
            **self.stage(),
            ply=known.ply,
            seats=len(self.occupants),
            has_turns=bool(view.turns),
            redeals=known.redeals,
            mine=self.my_turn,
            watching=view.seat is None,
            following=known.follows is not None and view.turn is not None,
            open_hand=self._sees_open_hand(),
            width=self._width_to_answer(),
            can_pass=self.my_turn and self.to_beat is not None,
            stuck=view.must_pass,
            autopilot=self.setup.autopilot,
            prompt=self._prompt(),
            **last_move(view, self.occupants)._asdict(),
            **self._reaction(),
        )

    def _reaction(self) -> dict[str, str]:
        view = self.view
        if view.open_hands:  # a puzzle is solved in peace
            return {}
        bots = [seat for seat, occupant in enumerate(self.occupants) if occupant.is_bot]
        said = reaction(self.setup.slug, bots, view.landlord, view.turns, view.cards_left)
        return {"reaction": said.text, "reaction_at": self.place(said.seat)} if said else {}

    def _width_to_answer(self) -> int:
        """Return how many cards of a rank a tap should lift, to answer a pair or a trio."""
        widths = {Kind.PAIR: 2, Kind.TRIO: 3, Kind.TRIO_SINGLE: 3, Kind.TRIO_PAIR: 3}
        return widths.get(self.to_beat.kind, 1) if self.to_beat and self.my_turn else 1

    def _prompt(self) -> str:
        known, view = self.known, self.view
        if view.turn is None:
            return ""
        if known.are_bots_loading:
            return _("The bots are getting ready. Play goes on in a moment.")
        if self.setup.autopilot and self.setup.timed_out:
            return _("Your time ran out, so autopilot is playing")
        if self.setup.autopilot:
            return _("Autopilot is playing for you")
        if held_up := self._held_up(view.turn):
            return held_up
        if known.redeals and not view.auction.bids:
            return _("Everyone passed, so here is a new deal")
        return prompt(view, self.occupants, following=self.to_beat is not None)

    def _held_up(self, turn: int) -> str:
        """Return a sentence on who keeps the table waiting and what comes of it, if anyone does."""
        waiting, who = self.known.waiting, {"name": self.occupants[turn].name[:11]}
        if waiting is None or self.my_turn:
            return ""
        if self.occupants[turn].away_since:
            return _("%(name)s is offline. At 0, autopilot plays.") % who
        if waiting.may_be_hurried:
            return _("Waiting for %(name)s. You can start a 30 s clock.") % who
        return _("Waiting for %(name)s. At 0, autopilot plays.") % who if waiting.is_slow else ""

    def moves(self) -> Part:
        moves = moves_so_far(self.view, self.occupants)
        return part("moves", moves=moves, counter=self.counter())
