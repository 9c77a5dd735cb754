from datetime import UTC, datetime

from games.models import Game
from tests.support.deals import ONE_PLAY
from tests.support.games import WIN_AT_ONCE, new_user, rigged, signed_in


def test_the_list_of_games_leads_from_years_to_months_to_days(user):
    for moment in ((2024, 12, 30), (2025, 2, 3), (2025, 2, 5)):
        game = rigged(user, ONE_PLAY, *WIN_AT_ONCE).game
        Game.objects.filter(pk=game.pk).update(started_at=datetime(*moment, tzinfo=UTC))
    admin = signed_in(new_user(is_staff=True, is_superuser=True))

    def page(query):
        return admin.get(f"/admin/games/game/?{query}").text

    assert "?started_at__year=2024" in page("")
    assert "started_at__month=2&amp;" in page("started_at__year=2025")
    days = page("started_at__year=2025&started_at__month=2")
    assert [day for day in range(1, 29) if f"started_at__day={day}&amp;" in days] == [3, 4, 5]
    assert "started_at__day=" not in page("started_at__year=2025&started_at__month=1")
