"""A player who has only eyes and a finger, in any of the browsers of engines.py."""

import json
import time
from contextlib import suppress

from django.conf import settings

from .engines import EngineError
from .games import session_of
from .looks import TABLE_FAULTS
from .servers import wait_until

PATIENCE = 30  # seconds
GLANCE = 0.7  # seconds, after which a tap that did nothing is made again
SPOT = """(selector) => {
  const element = document.querySelector(selector);
  if (!element) return null;
  element.scrollIntoView({ block: "center" });
  const { left, top, width, height } = element.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2];
  return element.contains(document.elementFromPoint(x, y)) ? [x, y] : null;
}"""


class Tapper:
    def __init__(self, engine, server):
        self.engine, self.server = engine, server

    def open(self, path):
        self.engine.open(self.server.url + path)
        loaded = "document.readyState === 'complete' && location.pathname + location.search"
        wait_until(lambda: self.look(loaded) == path, PATIENCE)

    def sign_in(self, user, language="zh-hans"):
        self.open("/healthz")
        for cookie in (
            f"{settings.SESSION_COOKIE_NAME}={session_of(user)}",
            f"{settings.LANGUAGE_COOKIE_NAME}={language}",
        ):
            self.engine.evaluate(f"document.cookie = '{cookie}; path=/'")

    def look(self, expression):
        """None while one page gives way to the next."""
        with suppress(EngineError):
            return self.engine.evaluate(expression)
        return None

    def sees(self, selector):
        return self.look(f"Boolean(document.querySelector({json.dumps(selector)}))")

    def text(self, selector):
        return self.engine.evaluate(f"document.querySelector({json.dumps(selector)}).innerText")

    def wait_for(self, selector):
        wait_until(lambda: self.sees(selector), PATIENCE)

    def tap(self, selector, until):
        """Taps what is uppermost on the screen, and again if `until` doesn't appear."""
        deadline, tapped_at = time.monotonic() + PATIENCE, 0
        while not self.sees(until):
            assert time.monotonic() < deadline, f"tapping {selector} never gave {until}"
            is_due = time.monotonic() > tapped_at + GLANCE
            if is_due and (spot := self.look(f"({SPOT})({json.dumps(selector)})")):
                with suppress(EngineError):  # WebKit's driver may fail as the address changes
                    self.engine.tap(*spot)
                tapped_at = time.monotonic()
            time.sleep(0.03)

    def check_layout(self):
        """Finds no fault, once the cards have come to rest."""
        deadline = time.monotonic() + 3
        while (
            faults := self.engine.evaluate(f"(\n{TABLE_FAULTS})()")
        ) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert not faults, faults

    def await_turn(self):
        """Waits for the player's turn or the end, and returns the state."""
        self.wait_for("#table[data-connected]")
        self.wait_for('#state > [data-turn="me"], #state > [data-turn=""]')
        return self.engine.evaluate("({ ...document.querySelector('#state > *').dataset })")

    def take_turn(self, now):
        """Bids as high as it can, plays the first hint, or passes."""
        moved = f'#state > :not([data-ply="{now["ply"]}"])'
        if now["phase"] != "playing":
            self.tap("#bids button:last-child", until=moved)
        elif "stuck" in now:
            self.tap("#pass", until=moved)
        else:
            self.tap("#hint", until='#hand [aria-pressed="true"]')
            self.tap("#play", until=f"{moved}, #chooser[open]")
            self.tap(".reading", until=moved)  # if wilds leave a choice

    def play_a_game(self, *boxes):
        """From the lobby, where it ticks the boxes, to the result, checking every turn."""
        self.open("/")
        for name in boxes:
            self.tap(f'[name="{name}"]', until=f'[name="{name}"]:checked')
            self.wait_for(f'[name="{name}"][checked]')  # it has been saved
        self.tap('[value="points"]', until='[value="points"]:checked')
        self.tap(".button.large", until="#table")
        self.await_turn()
        self.tap("#hand > :first-child", until='#hand > :first-child[aria-pressed="true"]')
        self.tap("#hand > :first-child", until='#hand > :first-child[aria-pressed="false"]')
        while (now := self.await_turn())["turn"]:
            self.check_layout()
            self.take_turn(now)
        self.check_layout()

    def review_the_game(self):
        """From the result through the replay to the shuffle, which must check out."""
        self.tap(".result a", until=".replay [data-phase]")
        self.tap('.stepper [data-step="0"]', until="#open_left .card:nth-child(17)")
        self.tap(".stepper .keys > :nth-child(5)", until='.table[data-turn=""]')
        self.tap('[href$="/shuffle/"]', until=".verdict:not([hidden])")
        assert self.sees('[data-outcome="same"]:not([hidden])')
