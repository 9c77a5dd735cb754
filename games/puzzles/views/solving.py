from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from ddzsite.common.refusals import RefusalError
from games.bots.endgames.limits import TooHardError
from games.workers import WorkerError


@contextmanager
def solving() -> Iterator[None]:
    """Puts the solver's failures into words."""
    try:
        yield
    except TooHardError:
        message = _("That is too much to work out in a few seconds. Try it with fewer cards.")
        raise RefusalError(message, 422) from None
    except WorkerError:
        raise RefusalError(_("The solver is busy. Please try again in a moment."), 503) from None
