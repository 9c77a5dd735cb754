"""Hold the round of 加倍, in which the two peasants, and then the landlord, each pick a factor."""

from dataclasses import dataclass

from .errors import IllegalMoveError, Reason

NO_DOUBLE, DOUBLE, OPEN_HAND = 1, 2, 4


@dataclass(frozen=True, slots=True)
class Doubling:
    landlord: int
    doubles: tuple[int, ...] = ()  # the factors, in the order chosen

    def chooser(self, index: int) -> int:
        return (self.landlord + 1 + index) % 3

    @property
    def turn(self) -> int | None:
        return self.chooser(len(self.doubles)) if len(self.doubles) < 3 else None

    @property
    def open_factors(self) -> tuple[int, ...]:
        if self.turn is None:
            return ()
        if self.turn == self.landlord:
            return (NO_DOUBLE, DOUBLE, OPEN_HAND)
        return (NO_DOUBLE, DOUBLE)

    @property
    def factors(self) -> dict[int, int]:
        """Return the factor of each seat that has chosen one."""
        return {self.chooser(index): factor for index, factor in enumerate(self.doubles)}

    @property
    def is_hand_open(self) -> bool:
        """Return whether the landlord chose 明牌, so that everyone sees their cards."""
        return OPEN_HAND in self.doubles

    def after(self, factor: int) -> "Doubling":
        if factor not in self.open_factors:
            raise IllegalMoveError(Reason.FACTOR_NOT_OPEN)
        return Doubling(self.landlord, (*self.doubles, factor))
