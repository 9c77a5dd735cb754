from accounts.limits import Limit

NEW_GAMES = Limit("games by user", 200, 10)
NEW_ROOMS = Limit("rooms by user", 20, 10)
COACHED_GAMES = Limit("coached games by user", 30, 10)
COACHED_GAMES_BY_ADDRESS = Limit("coached games by address", 200, 10)
DOWNLOADS = Limit("archives by user", 10, 10)
CODES_TRIED = Limit("wrong codes by address", 60, 10)
