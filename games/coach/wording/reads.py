"""Words a read of the hidden cards: the evidence, the fact, what follows, and whether it was so."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from games.bots.judging.reads import Claim, Clue, Effect, Evidence, Read, evidence_for
from games.engine.cards import Ranks
from games.engine.plays import PASS, PLAYS, Kind, Play
from games.engine.position import PlayPosition
from games.tables.display.names import listed, rival_name, sentence, short_name
from games.tables.display.wording import KIND_NAMES

LIKELY = 7  # tenths

_CLUES = {
    Clue.PASSED: _("%(who)s passed on the %(plays)s earlier"),
    Clue.JUST_PASSED: _("%(who)s just passed on the %(plays)s"),
    Clue.HIGHER_OUT: _("all that is still out above the %(play)s is: %(plays)s"),
    Clue.CARDS_OUT: _("the %(plays)s is still out (%(count)s left)"),
    Clue.BOMBS_OUT: _("the only bombs that can still be out are: %(plays)s"),
    Clue.WILDS_OUT: _("wilds are still out (%(count)s left)"),
    Clue.CARDS_LEFT: _("%(who)s has %(count)s left"),
}
_NAME_THE_SEATS = {Clue.PASSED, Clue.JUST_PASSED, Clue.CARDS_LEFT}
_CLAIMS = {
    (Claim.BEATS, True): _("%(who)s %(likely)s have a %(kind)s above the %(play)s"),
    (Claim.BEATS, False): _("%(who)s %(likely)s have no %(kind)s above the %(play)s"),
    (Claim.HOLDS, True): _("%(who)s %(likely)s have a %(play)s"),
    (Claim.HOLDS, False): _("%(who)s %(likely)s have no %(play)s"),
    (Claim.BOMB, True): _("%(who)s %(likely)s have a bomb"),
    (Claim.BOMB, False): _("%(who)s %(likely)s have no bomb"),
    (Claim.ONE_PLAY, True): _("%(who)s %(likely)s be down to one play"),
    (Claim.ONE_PLAY, False): _("%(who)s %(likely)s need more than one play"),
}
_EFFECTS = {
    Effect.STANDS: _("the %(advice)s should win you the next lead"),
    Effect.IS_ENOUGH: _("the %(advice)s is high enough, and you can keep the %(made)s"),
    Effect.WINS_BACK: _("you can lead the %(advice)s, and win the lead back with the %(play)s"),
    Effect.IS_BEATEN: _("the %(made)s can be followed, and the %(advice)s does better"),
    Effect.IS_WASTED: _("the %(made)s can be beaten, and is better kept"),
    Effect.LETS_OUT: _("the %(made)s lets them go out, which calls for the %(advice)s"),
    Effect.NO_WAY_BACK: _(
        "your %(play)s can't win the lead back after the %(made)s, and the %(advice)s does better"
    ),
    Effect.MUST_STOP: _("they go out if they get the lead: stop them with the %(advice)s"),
    Effect.NO_HURRY: _("there is no hurry to spend the %(made)s"),
    Effect.PARTNER_STANDS: _("your partner's play needs no help from your %(made)s"),
    Effect.PARTNER_IS_BEATEN: _("a pass lets them follow cheaply: raise it to the %(advice)s"),
    Effect.PARTNER_TAKES: _("they can follow if you lead the %(advice)s"),
    Effect.PARTNER_GOES_OUT: _("they may go out if you lead the %(advice)s"),
    Effect.PARTNER_CANNOT: _("they can't follow the %(made)s, and the %(advice)s does better"),
    Effect.LEAVE_TO_PARTNER: _("you can leave it to them, and keep the %(made)s"),
    Effect.UP_TO_YOU: _("it is up to you to play the %(advice)s"),
}


def read_in_words(read: Read, position: PlayPosition, made: Play, advice: Play) -> str:
    """Return one sentence that says what was likely, why, and how that speaks for the advice."""
    evidence, who = evidence_for(read, position), _name(position, read.seats)
    is_likely = read.tenths >= LIKELY
    facts = {
        "who": _pronoun(read) if evidence.clue in _NAME_THE_SEATS else who,
        "likely": pgettext("a read", "will probably") if is_likely else pgettext("a read", "may"),
        "kind": _kind_name(read.play),
        "play": short_name(read.play),
        "made": short_name(made),
        "advice": short_name(advice),
    }
    if read.effect is not Effect.MATTERS:
        pattern = _("%(evidence)s: %(claim)s (%(odds)s), and then %(effect)s.")
        if is_likely:
            pattern = _("%(evidence)s: %(claim)s (%(odds)s), so %(effect)s.")
    elif advice is PASS:
        pattern = _("%(evidence)s: %(claim)s (%(odds)s), and that is when passing gains.")
    else:
        pattern = _("%(evidence)s: %(claim)s (%(odds)s), and that is when the %(advice)s gains.")
    claim = _CLAIMS[read.claim, read.is_so]
    if evidence.clue is Clue.HIGHER_OUT and read.play.ranks == read.play.body:
        claim = (
            _("%(who)s %(likely)s have one") if read.is_so else _("%(who)s %(likely)s have none")
        )
    elif evidence.clue is Clue.HIGHER_OUT:  # the evidence has named the trio, without its kickers
        claim = _("%(who)s %(likely)s have no higher %(kind)s")
        if read.is_so:
            claim = _("%(who)s %(likely)s have a higher %(kind)s")
    parts = {
        "evidence": _evidence_in_words(evidence, read, who),
        "claim": claim % facts,
        "odds": _odds(read.tenths),
        "effect": _EFFECTS.get(read.effect, "") % facts,
    }
    return sentence(pattern % (facts | parts))


def outcome_in_words(
    read: Read, position: PlayPosition, hands: Sequence[Ranks], *, chose_well: bool
) -> str:
    """Return one sentence on how the cards really lay, which keeps the choice apart from luck."""
    facts = {"who": _name(position, read.seats)}
    if witness := read.witness(hands, position.wild):
        facts = {"who": _name(position, witness[:1]), "play": short_name(witness[1])}
        truth = _("In fact %(who)s had the %(play)s")
        if read.claim is Claim.ONE_PLAY:
            truth = _("In fact %(who)s had just the %(play)s left")
    elif read.claim is Claim.ONE_PLAY:
        truth = _("In fact %(who)s needed more than one play")
    else:
        truth = _("In fact %(who)s had none")
    is_right = read.is_right(hands, position.wild)
    if is_right:
        pattern = _("%(truth)s, so this was a wrong choice, and not bad luck.")
        if chose_well:
            pattern = _("%(truth)s, just the case that your choice was for.")
    elif not chose_well:
        pattern = _("%(truth)s, but you couldn't know that, so the choice was still wrong.")
    elif read.tenths >= LIKELY and read.is_so == (position.partner in read.seats):  # it was a hope
        pattern = _("%(truth)s: that was bad luck, and not a wrong choice.")
    else:
        pattern = _("%(truth)s, but you couldn't know that, so the choice was still right.")
    return sentence(pattern % {"truth": truth % facts})


def _evidence_in_words(evidence: Evidence, read: Read, who: str) -> str:
    pattern = _CLUES[evidence.clue]
    if evidence.clue is Clue.CARDS_LEFT and len(read.seats) > 1:
        pattern = _("the peasants have %(count)s left between them")
    plays = listed([short_name(play) for play in evidence.plays])
    return pattern % {
        "who": who,
        "play": short_name(PLAYS.get(read.play.body, PASS)),
        "plays": plays,
        "count": evidence.number,
    }


def _name(position: PlayPosition, seats: tuple[int, ...]) -> str:
    if len(seats) > 1:
        return str(_("the peasants"))
    return str(_("your partner")) if seats[0] == position.partner else rival_name(position, *seats)


def _pronoun(read: Read) -> str:
    if len(read.seats) > 1:
        return pgettext("both peasants", "they")
    return pgettext("one player", "they")


def _kind_name(play: Play) -> str:
    return str(KIND_NAMES[Kind.BOMB if play.is_bomb else play.kind]).lower()


def _odds(tenths: int) -> str:
    numerals = pgettext("tenths, as in 8 in 10", "1 2 3 4 5 6 7 8 9").split()
    return _("%(tenths)s in 10") % {"tenths": numerals[tenths - 1]}
