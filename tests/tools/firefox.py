"""Plays a whole game by taps in Debian's firefox-esr."""

from tests.support.servers import Server
from tests.support.site import set_up_site

if __name__ == "__main__":
    set_up_site()
    from tests.support.browsers import SIZES
    from tests.support.engines import Firefox
    from tests.support.tapping import Tapper

    with Server(DDZ_PAUSE_SCALE=0.01) as server, Firefox() as firefox:
        firefox.resize(*SIZES["phone"])
        player = Tapper(firefox, server)
        player.play_a_game()
        print(firefox.evaluate("navigator.userAgent"))
        print(player.text(".result header"), player.text(".result .sum"), sep="\n")
        player.review_the_game()
