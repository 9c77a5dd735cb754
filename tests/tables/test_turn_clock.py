"""Only parts that differ reach the page, so each turn's clock must differ from the last."""

from games.tables.display.live import LiveScene
from games.tables.display.snapshot import snapshot
from tests.support.games import advance, friends_game, new_user


def test_two_turns_in_a_row_get_a_countdown_each(db, monkeypatch):
    table = friends_game(*(new_user() for _ in range(3)), clock=30, doubling=True)
    landlord = table.state.turn
    doubling = advance(table, 3, 1, 2)
    leading = advance(doubling, 1)

    def clock_at_start_of(turn):
        monkeypatch.setattr("django.utils.timezone.now", lambda: turn.moved_at)
        assert turn.state.turn == landlord
        html = LiveScene(snapshot(turn, landlord)).clock().html
        assert 'data-seconds="30.0"' in html
        return html

    assert clock_at_start_of(doubling) != clock_at_start_of(leading)
