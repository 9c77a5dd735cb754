"""A table's socket on the real server, driven step by step."""

import json
import re
from contextlib import suppress
from random import Random
from threading import Event, Thread
from time import monotonic

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from games.tables.log import replay

from .screen import Screen, data_of, faces_in

PATIENCE = 20


class Tab:
    def __init__(self, server, slug, session, origin=None):
        self.socket = connect(
            f"ws://127.0.0.1:{server.port}/ws/games/{slug}/",
            origin=origin or server.url,
            additional_headers={"Cookie": f"ddz_session={session}"},
            proxy=None,
            max_queue=None,
        ).__enter__()
        self.screen, self.received, self._closed = Screen(), [], Event()
        Thread(target=self._show_signs_of_life, daemon=True).start()

    def _show_signs_of_life(self):
        with suppress(ConnectionClosed):
            while not self._closed.wait(2):
                self.send({"do": "pong"})

    def fall_silent(self):
        self._closed.set()

    def close(self):
        self.fall_silent()
        self.socket.close()

    def send(self, command):
        self.socket.send(json.dumps(command) if isinstance(command, dict) else command)

    def receive(self):
        deadline = monotonic() + PATIENCE
        while (message := self.socket.recv(deadline - monotonic())) in ("ping", "pong"):
            pass
        self.received.append(message)
        return self.screen.update(message)

    def until(self, condition):
        while not (self.screen.state and condition(self.screen)):
            self.receive()
        return self.screen

    def ask(self, command):
        self.send(command)
        while (reply := data_of(self.receive().get("reply", ""))).get("kind") in (None, "changed"):
            pass
        return reply

    def move(self):
        ply = self.screen.ply
        self.send(self.screen.some_move(Random(ply)))
        self.until(lambda screen: screen.ply > ply)

    def play_to_the_end(self):
        while not self.until(lambda screen: screen.my_turn or screen.is_over).is_over:
            self.move()

    def assert_saw_nothing_hidden(self, game, seat):
        states, screen = [state for _, state in replay(game, game.actions.all())], Screen()
        for message in self.received:
            screen.update(message)
            if not screen.is_over:
                state = states[screen.ply - 1]
                public = [card for turn in state.turns for card in turn.cards]
                public += state.deal.bottom * (state.landlord is not None)
                if state.doubling and state.doubling.is_hand_open:
                    public += state.hands[state.landlord]
                own = () if seat is None else state.hands[seat]
                assert set(faces_in(message)) <= {*own, *public}
                assert screen.wild == state.wild
                assert state.wild or not re.search(r"data-as=|with-wild|癞子是", message)
            assert game.server_seed not in message
        assert screen.is_over

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.until(lambda screen: False)
        return closed.value.rcvd.code if closed.value.rcvd else 1006
