"""Lists the lessons in order. None uses a rule before it has been explained.

Stored games follow these scripts by name. So a lesson whose cards or moves change needs a migration
that deletes its games under way.
"""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine.bidding import Mode

from .scripts import Lesson, Step

_LOWEST_FIRST = _(
    "That is allowed, but low cards are the hardest to get rid of. Play your "
    "lowest while the lead is yours."
)

LESSONS = (
    Lesson(
        name="singles",
        title=pgettext_lazy("lesson", "Singles"),
        hands=("39K", "45J", "68Q"),
        steps=(
            Step(
                _(
                    "You are the landlord, against two peasants. The first to run out wins. Play "
                    "a single: tap your 3, then Play."
                ),
                "3",
                ("5", "8"),
                why=_LOWEST_FIRST,
            ),
            Step(
                _(
                    "You take turns, and each play must be higher: 3, 4 … 10, J, Q, K, A. Beat "
                    "the 8 as cheaply as you can."
                ),
                "9",
                ("J", "Q"),
                why=_("The K beats it too, but the 9 is enough. Keep the K for something higher."),
            ),
            Step(
                _(
                    "Suits don't matter, only the rank. Your K beats the Q, and it is your last "
                    "card."
                ),
                "K",
                (),
            ),
        ),
        summary=_("Beat the last play with a higher one, and be the first to run out."),
    ),
    Lesson(
        name="passing",
        title=pgettext_lazy("lesson", "Passing"),
        hands=("45Q", "369", "58JK"),
        steps=(
            Step(
                _("Start with your lowest card again."),
                "4",
                ("9", "K"),
                why=_LOWEST_FIRST,
            ),
            Step(
                _(
                    "Nothing of yours beats the K, so tap Pass. You may always pass on a play, "
                    "and join in again later."
                ),
                "",
                ("", "5"),
            ),
            Step(
                _(
                    "After two passes, whoever played last leads afresh: here, a 5. An equal card"
                    " is not enough to beat it."
                ),
                "Q",
            ),
            Step(
                _(
                    "Both passed, so the lead is yours. The leader plays anything, and may not "
                    "pass."
                ),
                "5",
                (),
            ),
        ),
        summary=_("When both others pass on your play, you lead again."),
    ),
    Lesson(
        name="high-cards",
        title=pgettext_lazy("lesson", "2s and jokers"),
        hands=("4K2R", "57QB", "36A"),
        steps=(
            Step(
                _("Lead your 4, and see how high it goes."),
                "4",
                ("Q", "A"),
                why=_LOWEST_FIRST,
            ),
            Step(
                _("A 2 is not low: it beats an A. Play yours."),
                "2",
                ("B", ""),
                why=_("The big joker is the highest card of all, so save it. The 2 is enough."),
            ),
            Step(
                _(
                    "Only two cards beat a 2: the black small joker, and above it the red big "
                    "joker."
                ),
                "R",
            ),
            Step(_("No single beats the big joker. Lead your last card."), "K", ()),
        ),
        summary=_("From the top: big joker, small joker, 2, A, K, and on down to 3."),
    ),
    Lesson(
        name="pairs",
        title=pgettext_lazy("lesson", "Pairs and trios"),
        hands=("55888JJA", "3477", "699T"),
        steps=(
            Step(
                _("Two cards of one rank are a pair. Tap both 5s, and play them together."),
                "55",
                ("77", "99"),
            ),
            Step(
                _(
                    "A play is beaten only by the same kind: a pair by a higher pair, and not by "
                    "any single."
                ),
                "JJ",
            ),
            Step(
                _("Three cards of one rank are a trio. Lead your 8s."),
                "888",
                why=_("That is allowed, but it takes more turns. Three 8s together go in one."),
            ),
            Step(_("Nobody has a higher trio. Play your A to win."), "A", ()),
        ),
        summary=_("Singles beat singles, pairs beat pairs, and trios beat trios."),
    ),
    Lesson(
        name="kickers",
        title=pgettext_lazy("lesson", "Kickers"),
        hands=("3444566699QQQ", "7888K", "35TJ"),
        steps=(
            Step(
                _(
                    "A trio may take one spare card along, a kicker. Play 4 4 4 and the 3: a trio"
                    " with a single."
                ),
                "3444",
                ("888K", ""),
            ),
            Step(
                _(
                    "Only the trios are compared, never the kickers. Beat three 8s, and take your"
                    " 5 along."
                ),
                "5QQQ",
                why=_(
                    "That beats it, but splits cards that you need together. The 5 is the one to "
                    "spare."
                ),
            ),
            Step(_("The kicker may also be a pair. Go out with a trio with a pair."), "66699", ()),
        ),
        summary=_("Kickers are the way to get rid of small, lonely cards."),
    ),
    Lesson(
        name="straights",
        title=pgettext_lazy("lesson", "Straights"),
        hands=("34567TJQKA2", "356789", "48JJ"),
        steps=(
            Step(
                _(
                    "Five or more cards in a row are a straight. Swipe from the 7 to the 3, or "
                    "tap each, and play them."
                ),
                "34567",
                ("56789", ""),
            ),
            Step(
                _(
                    "Beat it with a higher straight of the same length. A straight ends at A: it "
                    "never holds a 2 or a joker."
                ),
                "TJQKA",
            ),
            Step(_("The 2 goes on its own."), "2", ()),
        ),
        summary=_("A straight has at least five cards, all between 3 and A."),
    ),
    Lesson(
        name="pair-runs",
        title=pgettext_lazy("lesson", "Runs of pairs"),
        hands=("33445599TTJJ", "667788K", "3QQA"),
        steps=(
            Step(
                _("Three or more pairs in a row are a run of pairs. Play your 3s, 4s and 5s."),
                "334455",
                ("667788", ""),
            ),
            Step(_("Beat it with as many pairs, but higher."), "99TTJJ", ()),
        ),
        summary=_("A run of pairs has at least three, and no 2s."),
    ),
    Lesson(
        name="airplanes",
        title=pgettext_lazy("lesson", "Airplanes"),
        hands=("33344457TTTJJJ", "6689K", "5QQA"),
        steps=(
            Step(
                _("Two or more trios in a row are an airplane. Play your 3s and 4s."),
                "333444",
            ),
            Step(
                _(
                    "Each trio may take a kicker: an airplane with singles, or an airplane with "
                    "pairs. Play all eight cards."
                ),
                "57TTTJJJ",
                (),
            ),
        ),
        summary=_("An airplane takes one kicker for each trio: all singles, or all pairs."),
    ),
    Lesson(
        name="bombs",
        title=pgettext_lazy("lesson", "Bombs"),
        hands=("4466668BR", "39999AA", "57T22"),
        steps=(
            Step(_("Lead your pair of 4s."), "44", ("AA", "22")),
            Step(
                _(
                    "Four of one rank are a bomb. It beats any other kind of play, but not a "
                    "higher bomb. Bomb those 2s."
                ),
                "6666",
                ("9999", ""),
                why=_("The two jokers beat everything, so keep them for last. Four 6s will do."),
            ),
            Step(
                _(
                    "A higher bomb! But the two jokers together are the rocket, which beats "
                    "everything."
                ),
                "BR",
            ),
            Step(_("Lead your last card."), "8", ()),
        ),
        summary=_("Bombs beat all other kinds, and the rocket beats every bomb."),
    ),
    Lesson(
        name="fours",
        title=pgettext_lazy("lesson", "Fours with kickers"),
        hands=("35KKKK2", "44449T", "67J"),
        steps=(
            Step(
                _(
                    "A four may take kickers too: four with two cards, or four with two pairs. "
                    "Play your Ks with the 3 and 5."
                ),
                "35KKKK",
                ("4444", ""),
            ),
            Step(
                _(
                    "With kickers it is no longer a bomb, so even four 4s beat it. You have to "
                    "pass."
                ),
                "",
                ("9", "J"),
            ),
            Step(_("Your 2 still wins it."), "2", ()),
        ),
        summary=_("Four with kickers sheds cards fast, but gives up a bomb."),
    ),
    Lesson(
        name="partners",
        title=pgettext_lazy("lesson", "Your partner"),
        hands=("3488QQA", "66TK", "799JJ"),
        landlord=2,
        steps=(
            Step(
                _(
                    "Now you are a peasant. You and your partner both win if either beats the "
                    "landlord to it. Lead your 3."
                ),
                "3",
                ("K", ""),
                why=_LOWEST_FIRST,
            ),
            Step(
                _(
                    "The landlord passed on your partner's K. Pass as well, and your partner gets"
                    " the lead."
                ),
                "",
                ("66", "99"),
                why=_(
                    "That K is your partner's. Beating it wastes your A, and takes the lead from "
                    "your own side."
                ),
            ),
            Step(
                _("These 9s are the landlord's, so beat them."),
                "QQ",
            ),
            Step(
                _("Your partner has one card left, and plays next. Lead what is easiest to beat."),
                "4",
                ("T",),
                why=_("One card can only beat a single, and the lower the better."),
            ),
        ),
        summary=_("Peasants win together: block the landlord, and make way for your partner."),
    ),
    Lesson(
        name="bidding",
        title=pgettext_lazy("lesson", "Bidding"),
        hands=("3347778889TJKA2BR", "345566799TTJQQKA2", "34556689TJJQKKAA2"),
        bottom="4Q2",
        opening_bids=(0, 1),
        steps=(
            Step(
                _(
                    "A whole game deals 17 cards each, and the highest bid, from 1 to 3, is "
                    "landlord. Your hand is strong: bid 3."
                ),
                3,
                (),
                why=_(
                    "With both jokers and two long plays, be bold. The bid multiplies the stakes,"
                    " and nobody can outbid a 3."
                ),
            ),
            Step(
                _(
                    "The landlord takes the three bottom cards, and leads. Play 777 888 with your"
                    " 3s and 4s."
                ),
                "3344777888",
            ),
            Step(
                _("Now your straight, from 9 to A."),
                "9TJQKA",
            ),
            Step(
                _(
                    "Each bomb or rocket doubles the multiplier, for winners and losers alike. "
                    "Play your rocket."
                ),
                "BR",
            ),
            Step(
                _(
                    "If the peasants never play a card, that is a spring, which doubles it again."
                    " Go out."
                ),
                "22",
                (),
            ),
        ),
        summary=_(
            "A share is the base times the multiplier. The landlord wins or loses two, "
            "and each peasant one."
        ),
    ),
    Lesson(
        name="robbing",
        title=pgettext_lazy("lesson", "Call and rob"),
        hands=("335566668889TJQKA", "3445779TJQQKAA22B", "3457789TTJJQKA22R"),
        bottom="49K",
        mode=Mode.ROB,
        opening_bids=(1, 1),
        steps=(
            Step(
                _(
                    "The other way to bid: one calls, and others may rob, doubling it each time. "
                    "The last is landlord. Don't rob."
                ),
                0,
                (0, "789TJ"),
                why=_(
                    "You have no 2s and no jokers, and robbing would double the stakes again. "
                    "Stay a peasant this time."
                ),
            ),
            Step(
                _(
                    "The caller could rob back once, and didn't. The landlord leads a straight: "
                    "beat it."
                ),
                "TJQKA",
            ),
            Step(
                _("Play four with two pairs: your 6s, with the 3s and 5s."),
                "33556666",
            ),
            Step(
                _(
                    "If the landlord loses after only one play, that is a counter-spring, which "
                    "also doubles. Go out."
                ),
                "8889",
                (),
            ),
        ),
        summary=_(
            "You are ready! If nobody bids, you get a new deal. Leaving once there is a "
            "landlord counts as a loss."
        ),
    ),
)
BY_NAME = {lesson.name: lesson for lesson in LESSONS}


def number_of(lesson: Lesson) -> int:
    return list(BY_NAME).index(lesson.name) + 1
