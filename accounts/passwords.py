from django.contrib.auth import password_validation
from django.utils.translation import gettext as _


class MinimumLengthValidator(password_validation.MinimumLengthValidator):
    """Django's own messages have no Chinese."""

    def get_error_message(self) -> str:
        return _("That password is too short.")

    def get_help_text(self) -> str:
        return _("At least %(length)s characters.") % {"length": self.min_length}
