"""The rules are what a table agrees on before the deal."""

from dataclasses import dataclass

from .bidding import Mode
from .errors import MalformedError
from .fields import Fields

HOUSE_RULES = ("doubling", "clumped")  # as records and bot requests name them


@dataclass(frozen=True, slots=True)
class Rules:
    mode: Mode = Mode.POINTS
    base: int = 1
    doubling: bool = False  # 加倍: each seat picks a factor before the first lead
    clumped: bool = False  # 不洗牌: cards of a rank tend to be dealt together

    @property
    def house_rules(self) -> list[str]:
        return [name for name in HOUSE_RULES if getattr(self, name)]


PLAIN = Rules()


def read_rules(fields: Fields, mode: Mode, base: int = 1) -> Rules:
    """Return this mode and base, with the house rules that a record or a bot request lists."""
    names = fields.many("rules", str) if "rules" in fields else []
    for name in names:
        if name not in HOUSE_RULES:
            raise MalformedError(f"{name[:20]!r} is no rule; they are {', '.join(HOUSE_RULES)}")
    rules = Rules(mode, base, **dict.fromkeys(names, True))
    if "doubles" in fields and not rules.doubling:
        raise MalformedError('"doubles" needs the rule "doubling"')
    return rules
