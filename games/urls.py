from typing import Any

from django.urls import include, path, re_path

from games.coach.views import book, rating
from games.daily import views as daily
from games.friends.views import actions, entrance, pages, scoreboard
from games.history import views as history
from games.lobby import views as lobby
from games.puzzles.views import aids, collection, own
from games.replay import coaching as reviews
from games.replay import views as replay
from games.tables import views as table
from games.tables.live.consumer import TableConsumer

game_patterns = [
    path("", replay.replay, name="replay"),
    path("table/", table.table, name="table"),
    path("again/", lobby.play_again, name="again"),
    path("next/", pages.next_deal, name="next_deal"),
    path("private/", pages.private_table, name="private_table"),
    path("coach/", reviews.ask_coach, name="coach"),
    path("line/<int:start>/", reviews.line, name="line"),
    path("how-played/", rating.how_played, name="how_played"),
    path("practice/", replay.practise, name="practise"),
    path("share/", replay.share, name="share"),
    path("shuffle/", replay.shuffle, name="shuffle"),
    path("record.json", replay.download, name="download"),
    path("take-back/", aids.take_back, name="take_back"),
    path("nudge/", aids.nudge, name="nudge"),
    path("slip/", aids.slip, name="slip"),
    path("solution/", aids.solution, name="solution"),
    path("compared/", daily.compared, name="daily_compared"),
]
room_patterns = [
    path("", pages.waiting_room, name="room"),
    path("people/", pages.people, name="people"),
    path("join/", entrance.join, name="join"),
    path("old-place/", entrance.ask_for_place, name="ask_for_place"),
    path("answer/", actions.answer, name="answer_request"),
    path("ready/", actions.ready, name="ready"),
    path("queue/", actions.queue, name="queue"),
    path("say/", actions.say, name="say"),
    path("settings/", actions.change_settings, name="room_settings"),
    path("remove/", actions.remove, name="remove_member"),
    path("hand-over/", actions.hand_over, name="hand_over"),
    path("free-seat/", actions.free_seat, name="free_seat"),
    path("leave/", actions.leave, name="leave_room"),
]
urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("choices/", lobby.save_choices, name="save_choices"),
    path("settings/", table.save_settings, name="save_settings"),
    path("play/", lobby.play, name="play"),
    path("reset/", lobby.reset, name="reset"),
    path("history/", history.history, name="history"),
    path("history/games.jsonl", history.download_all, name="download_all"),
    path("statistics/", history.stats, name="statistics"),
    path("rating/", rating.rating, name="rating"),
    path("book/", book.contents, name="book"),
    path("book/gather/", book.gather, name="gather_mistakes"),
    path("book/<int:number>/", book.question, name="question"),
    path("book/<int:number>/answer/", book.answer, name="answer"),
    path("help/", table.help_page, name="help"),
    path("puzzles/", collection.chapters, name="puzzles"),
    path("puzzles/<int:number>/", collection.puzzle, name="puzzle"),
    path("puzzles/<int:number>/play/", collection.play, name="play_puzzle"),
    path("puzzles/own/", own.set_up, name="own_puzzle"),
    path("puzzles/own/play/", own.play, name="play_own_puzzle"),
    path("daily/", daily.day_page, name="daily"),
    path("daily/<slug:day>/", daily.day_page, name="daily"),
    path("daily/<slug:day>/play/", daily.play, name="play_daily"),
    path("daily/<slug:day>/results/", daily.results, name="daily_results"),
    path("friends/", entrance.friends, name="friends"),
    path("friends/dealt-in/", pages.notice, name="dealt_in"),
    path("t/<str:slug>/", include(room_patterns)),
    path("matches/<slug:slug>/", scoreboard.scoreboard, name="scoreboard"),
    path("matches/<slug:slug>/share/", scoreboard.share, name="share_scoreboard"),
    path("games/<slug:slug>/", include(game_patterns)),
]

_consumer: Any = TableConsumer.as_asgi()
socket_patterns = [
    path("ws/games/<slug:slug>/", _consumer),
    re_path("", _consumer, {"slug": ""}),  # any other address gets the same clear refusal
]
