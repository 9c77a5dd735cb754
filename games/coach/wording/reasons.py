"""Words each reason for a mistake in a sentence or two."""

from django.utils.translation import gettext_lazy as _

from games.bots.judging.reasons import Reason, Why
from games.bots.planner import bombs_in
from games.engine.cards import without
from games.engine.judging import parse_play
from games.engine.plays import PLAYS, Play
from games.engine.position import PlayPosition
from games.tables.display.names import cards_name, listed, rival_name, sentence, short_name

from .reads import read_in_words

USUAL_PLAYS = 7  # that a hand of 17 needs
_SENTENCES = {
    Why.GOES_OUT: _("The %(advice)s would have emptied your hand and won at once."),
    Why.RUNS_OUT: _("No opponent can beat the %(advice)s: play it, then %(then)s, for a sure win."),
    Why.FEEDS_FOR_CERTAIN: _("Your partner has one card, and is sure to go out on the %(advice)s."),
    Why.PARTNER_GOES_OUT: _(
        "Your partner has one card: let their %(play)s stand, and they are sure to go out."
    ),
    Why.WINS_FOR_CERTAIN: _(
        "Starting with the %(advice)s wins for sure, however the other cards lie."
    ),
    Why.SOLVED_WIN: _(
        "Solved to the end, “%(advice)s” won every split of the unseen cards that the coach tried, "
        "and “%(made)s” did not."
    ),
    Why.LAST_CARD: _(
        "%(rival)s has one card, and may go out on the %(made)s, so lead the %(advice)s."
    ),
    Why.LAST_PAIR: _(
        "%(rival)s has two cards, and may go out on the %(made)s, so lead the %(advice)s."
    ),
    Why.BLOCKS_LAST_CARD: _("%(rival)s has one card, so block with the %(advice)s."),
    Why.STOPS_RIVAL: _(
        "%(rival)s is down to %(count)s, so don't let the %(play)s go by: play the %(advice)s."
    ),
    Why.GUARDS: _(
        "The landlord plays next, and the %(play)s is easy to follow: raise it to the %(advice)s."
    ),
    Why.GIVES_UP_LEAD: _(
        "A pass lets %(rival)s lead again, and your %(advice)s beats the %(play)s."
    ),
    Why.TOO_EASY: _(
        "Go higher: of the ranks still out, %(count)s can beat the %(made)s, and only %(fewer)s "
        "the %(advice)s."
    ),
    Why.LEADS_HIGH: _(
        "The landlord plays next, so lead as high as the %(advice)s: the %(made)s is too low to "
        "hold them back."
    ),
    Why.FEEDS: _("Your partner is down to %(count)s, and may go out if you lead the %(advice)s."),
    Why.LANDLORD_PASSED: _(
        "The landlord has passed on your partner's %(play)s, so keep the %(made)s."
    ),
    Why.PARTNER_UNBEATEN: _(
        "The landlord can't beat your partner's %(play)s, so keep the %(made)s."
    ),
    Why.PARTNER_NEARLY_OUT: _(
        "Your partner is down to %(count)s, so don't put the %(made)s on their %(play)s."
    ),
    Why.OVER_PARTNER: _("The %(play)s is your partner's, so don't spend the %(made)s on it."),
    Why.SPLITS_BOMB: _("The %(made)s breaks up your %(play)s."),
    Why.WASTES_BOMB: _("It is too soon for the %(made)s: you still need %(count)s plays after it."),
    Why.MISSES_BOMB: _("It is time for the %(advice)s: it leaves you only %(count)s to play."),
    Why.DOUBLES_WIN: _("The %(advice)s wins just as surely, and doubles your score."),
    Why.DOUBLES_LIKELY_WIN: _("The %(advice)s is likely to win, and doubles your score."),
    Why.DOUBLES_LOSS: _("You are likely to lose even after the %(made)s, and it doubles the loss."),
    Why.WASTES_WILD: _(
        "The %(made)s uses %(count)s of your wilds, and the %(advice)s only %(fewer)s."
    ),
    Why.SPLITS_SOFT_BOMB: _("After the %(made)s you can no longer make the %(play)s."),
    Why.MISSES_SOFT_BOMB: _("Your wilds make a %(advice)s, and this is the time for it."),
    Why.BREAKS_GROUP: _(
        "The %(made)s breaks up your %(play)s: you then need %(count)s plays, and only %(fewer)s "
        "after the %(advice)s."
    ),
    Why.BREAKS_FOR_NOTHING: _(
        "The %(made)s breaks up your %(play)s and saves you no play, so pass."
    ),
    Why.SPLITS_SET: _("The %(made)s breaks up your %(play)s, and the %(advice)s splits no set."),
    Why.MORE_PLAYS: _(
        "You need %(count)s more plays after the %(made)s, and only %(fewer)s after the %(advice)s."
    ),
    Why.SHEDS: _(
        "This is a chance to shed the %(advice)s, which cuts the plays that you need from "
        "%(count)s to %(fewer)s."
    ),
    Why.KICKERS: _("Carry the lower cards, with the %(advice)s, and keep the %(cards)s."),
    Why.HIGH_KICKERS: _("Keep the %(cards)s: that is too high to go as a kicker."),
    Why.GROUP_CAN_WAIT: _(
        "Lead the %(advice)s first: the %(play)s can wait, and may follow a lead meanwhile."
    ),
    Why.RUN_FIRST: _("Lead the %(advice)s while you can: it sheds %(count)s cards at once."),
    Why.WEAK_FIRST: _(
        "Get rid of the weak %(advice)s first, and keep the %(play)s, which is harder to beat."
    ),
    Why.TAKES_LEAD: _("Only a bomb could beat the %(advice)s, so it should win you the next lead."),
    Why.NEARLY_OUT: _(
        "The %(advice)s leaves you only %(count)s to play, so fight for the lead with it."
    ),
    Why.WINS_LEAD_BACK: _(
        "Lead the %(advice)s, since your %(play)s can win the lead back; you have no such cover "
        "for the %(made)s."
    ),
    Why.SPENDS_CONTROL: _(
        "Keep the %(cards)s to win the lead later: it is too soon to spend that."
    ),
    Why.CHEAPER: _("The %(advice)s is high enough, so there is no need to spend the %(made)s."),
    Why.LOW_FIRST: _("Lead the lower %(advice)s first, and keep the %(made)s to follow with."),
    Why.RIVAL_DECLINED: _("The landlord has passed on a %(play)s before, so try the %(advice)s."),
    Why.NO_HURRY: _("%(rival)s still has %(count)s cards, so the %(made)s can wait."),
    Why.TRIALS: _("No simple rule explains it: the %(advice)s just won more often in trials."),
}


def play_reason(reason: Reason, position: PlayPosition, made: Play, advice: Play) -> str:
    """Return the sentences that say why the advice is better. They use no hidden card."""
    return in_a_row(
        _rule_in_words(reason, position, made, advice) if reason.why is not Why.READ else "",
        split_bomb_in_words(position, advice),
        read_in_words(reason.read, position, made, advice) if reason.read else "",
    )


def in_a_row(*sentences: str) -> str:
    """Return the sentences that aren't empty as one text. Chinese puts no space between them."""
    return " ".join(filter(None, sentences)).replace("。 ", "。")


def split_bomb_in_words(position: PlayPosition, advice: Play) -> str:
    """Return a sentence that owns up to a bomb that the advice breaks, if it breaks one."""
    rest = without(position.hand, advice.spent)
    for bomb in bombs_in(position.hand):
        if rest and bomb not in rest and bomb != advice.spent:
            facts = {
                "advice": short_name(advice),
                "bomb": short_name(parse_play(bomb, position.wild)),
            }
            return sentence(_("The %(advice)s breaks up your %(bomb)s, and is worth it.") % facts)
    return ""


def _rule_in_words(reason: Reason, position: PlayPosition, made: Play, advice: Play) -> str:
    pattern, cards = _SENTENCES[reason.why], reason.cards
    if reason.why is Why.TRIALS and not advice.ranks:
        pattern = _("No simple rule explains it: passing just won more often in trials.")
    elif reason.why is Why.WASTES_WILD and not advice.ranks:
        pattern = _("The %(made)s uses %(count)s of your wilds: pass, and save that for later.")
    elif reason.why is Why.WASTES_WILD and not reason.fewer:
        pattern = _("The %(made)s uses %(count)s of your wilds, and the %(advice)s needs none.")
    facts = {
        "made": short_name(made),
        "advice": short_name(advice),
        "play": short_name(reason.play),
        "then": listed([short_name(play) for play in reason.then]),
        "cards": short_name(PLAYS[cards]) if cards in PLAYS else cards_name(cards),
        "rival": rival_name(position, reason.seat),
        "count": reason.number,
        "fewer": reason.fewer,
    }
    return sentence(str(pattern) % facts)


def stake_reason(reason: Reason, made: str, advice: str) -> str:
    """Return the sentence that explains a wrong bid or double, given both choices by name."""
    if not reason.number or (reason.why is Why.TOO_SHY and not reason.cards):
        pattern = _("No simple rule explains it: “%(advice)s” just scored more in trials.")
    elif reason.why is Why.TOO_SHY and reason.number > USUAL_PLAYS:  # that is nothing in its favour
        pattern = _("With %(cards)s, this hand is worth “%(advice)s”.")
    elif reason.why is Why.TOO_SHY:
        pattern = _(
            "With %(cards)s, and %(count)s plays to go out, this hand is worth “%(advice)s”."
        )
    elif reason.cards:
        pattern = _(
            "With only %(cards)s on top, and %(count)s plays to go out, “%(made)s” is too bold."
        )
    else:
        pattern = _(
            "With no 2, joker or bomb, and %(count)s plays to go out, “%(made)s” is too bold."
        )
    facts = {"cards": cards_name(reason.cards[::-1]), "count": reason.number}
    return sentence(str(pattern) % (facts | {"made": made, "advice": advice}))
