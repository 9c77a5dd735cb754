from ..occupants import Occupant as Profile  # noqa: F401
from ..occupants import account_name  # noqa: F401
from ..occupants import occupants_of as profiles  # noqa: F401
