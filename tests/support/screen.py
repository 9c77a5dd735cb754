"""What a table's page shows, as read from the fragments that its socket sends."""

import re
from html import unescape

from games.engine.cards import pick, ranks_of
from games.engine.judging import classify
from games.engine.plays import legal_plays

FRAGMENT = re.compile(r'<div id="(\w+)" hx-swap-oob="innerHTML">')


def data_of(html):
    return {k: unescape(v) for k, v in re.findall(r'data-([\w-]+)(?:="([^"]*)")?', html)}


def faces_in(html):
    return tuple(re.findall(r'data-face="(\w+)"', html))


def play_in(html, wild):
    cards = re.findall(r'data-face="(\w+)"(?:\s+data-as="(\w)")?', html)
    reading = ranks_of(stands_for or card for card, stands_for in cards)
    return classify(ranks_of(faces_in(html)), wild, reading)


class Screen:
    def __init__(self):
        self.parts, self.state = {}, {}

    def update(self, message):
        """Returns the parts that the message carried."""
        pieces = FRAGMENT.split(message)[1:]
        parts = dict(zip(pieces[::2], pieces[1::2], strict=True))
        self.parts |= parts
        if "state" in parts:
            self.state = data_of(parts["state"])
        return parts

    @property
    def ply(self):
        return int(self.state.get("ply", 0))

    @property
    def my_turn(self):
        return "mine" in self.state

    @property
    def is_over(self):
        return self.state.get("turn") == ""

    @property
    def wild(self):
        return data_of(self.parts["centre"].partition('id="wild-rank"')[2]).get("as", "")

    @property
    def hand(self):
        return faces_in(self.parts["hand"])

    def some_move(self, rng):
        """A command that a casual player might send: the longest of the lowest plays."""
        if self.state["phase"] == "bidding":
            bids = re.findall(r'aria-keyshortcuts="(\d)">', self.parts["bids"])
            return {"do": "bid", "ply": self.ply, "bid": int(rng.choice([*bids, 0]))}
        if self.state["phase"] == "doubling":
            factors = re.findall(r'value="(\d)"', self.parts["bids"])
            return {"do": "double", "ply": self.ply, "factor": int(rng.choice(factors))}
        top = self.state["top"]
        to_beat = play_in(self.parts[f"laid_{top}"], self.wild) if top else None
        plays = legal_plays(ranks_of(self.hand), to_beat, self.wild)
        play = min(plays, key=lambda p: (not p.ranks, p.is_bomb, p.height - len(p.ranks)))
        command = {"do": "play", "ply": self.ply, "cards": " ".join(pick(self.hand, play.spent))}
        return command | {"reading": play.ranks} if self.wild else command
