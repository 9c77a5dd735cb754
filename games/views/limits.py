from ddzsite.common.limits import Limit

NEW_GAMES = Limit("games by user", 200, 10)
NEW_ROOMS = Limit("rooms by user", 20, 10)
COACH_REQUESTS = Limit("coach by user", 200, 10)  # a game takes about four
COACH_REQUESTS_BY_ADDRESS = Limit("coach by address", 1200, 10)
DOWNLOADS = Limit("archives by user", 10, 10)
CODES_TRIED = Limit("wrong codes by address", 300, 10)  # of 100 million
PUZZLE_AIDS = Limit("puzzle aids by user", 600, 10)  # nudges, solutions and taking back
OWN_ENDGAMES = Limit("own endgames by address", 120, 10)
