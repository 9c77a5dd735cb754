"""The rules are what a table agrees on before the deal."""

from dataclasses import dataclass

from .bidding import Mode
from .cards import parse_wild
from .errors import MalformedError
from .fields import Fields

ALL_HOUSE_RULES = ("doubling", "clumped", "wild")  # as records and bot requests name them


@dataclass(frozen=True, slots=True)
class Rules:
    mode: Mode = Mode.POINTS
    base: int = 1
    doubling: bool = False  # 加倍: each seat picks a factor before the first lead
    clumped: bool = False  # 不洗牌: cards of a rank tend to be dealt together
    wild: bool = False  # 癞子: the four cards of one rank stand for others

    @property
    def house_rules(self) -> list[str]:
        return [name for name in ALL_HOUSE_RULES if getattr(self, name)]


PLAIN = Rules()


def read_rules(fields: Fields, mode: Mode, base: int = 1) -> Rules:
    """Return this mode and base, with the house rules that a record or a bot request lists."""
    names = fields.many("rules", str) if "rules" in fields else []
    for name in names:
        if name not in ALL_HOUSE_RULES:
            raise MalformedError(f"{name[:20]!r} is no rule; they are {', '.join(ALL_HOUSE_RULES)}")
    rules = Rules(mode, base, **dict.fromkeys(names, True))
    if "doubles" in fields and not rules.doubling:
        raise MalformedError('"doubles" needs the rule "doubling"')
    if "wild" in fields and not rules.wild:
        raise MalformedError('"wild" needs the rule "wild"')
    return rules


def read_wild(fields: Fields, rules: Rules) -> str:
    """Return the wild rank of a record or a bot request, which is empty without that rule."""
    return parse_wild(fields.one("wild", str)) if rules.wild else ""
