from typing import Any

from django import forms
from django.contrib.auth import authenticate, password_validation
from django.contrib.auth.forms import (
    AuthenticationForm,
    BaseUserCreationForm,
    PasswordChangeForm,
    PasswordResetForm,
    UsernameField,
)
from django.core.mail import send_mail
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from .models import User


class MinimumLengthValidator(password_validation.MinimumLengthValidator):
    """Checks the length as Django does, with messages that are translated into Chinese."""

    def get_error_message(self) -> str:
        return gettext("That password is too short.")

    def get_help_text(self) -> str:
        return gettext("At least %(length)s characters.") % {"length": self.min_length}


class SignUpForm(BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "email"]
        field_classes = {"username": UsernameField}
        labels = {"username": _("User name"), "email": _("Email (optional)")}
        help_texts = {"email": _("Used only to recover your account.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["username"] = ""  # not a guest's placeholder
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["password2"].label = _("Password again")
        self.fields["password2"].help_text = ""

    def validate_password_for_user(self, user: Any, password_field_name: str = "password1") -> None:
        # Faults are shown beside the first field, where the rule is stated.
        super().validate_password_for_user(user, "password1")  # type: ignore[misc]


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("The name or the password is wrong."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("User name")


class EmailForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["email"]
        labels = SignUpForm.Meta.labels
        help_texts = SignUpForm.Meta.help_texts


class ConfirmForm(forms.Form):
    """Asks for the password before a sensitive change, unless the user is a guest."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request, self.user = request, user
        if user.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        _require_password(self.request, self.user.username, self.cleaned_data["password"])


class ChangePasswordForm(PasswordChangeForm):
    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.request = request

    def clean_old_password(self) -> str:
        password: str = self.cleaned_data["old_password"]
        _require_password(self.request, self.user.get_username(), password)
        return password


class ResetMailForm(PasswordResetForm):
    def send_mail(  # type: ignore[override]
        self, subject: str, body: str, context: dict[str, Any], sender: str, to: str, **unused: Any
    ) -> None:
        """Send the mail, and raise if that fails, which Django's own method would hide."""
        title = render_to_string(subject, context).strip()
        send_mail(title, render_to_string(body, context), sender, [to])


def _require_password(request: HttpRequest, username: str, password: str) -> None:
    """Refuse a wrong password. It asks the backend, so that guesses are rate-limited."""
    if not authenticate(request, username=username, password=password):
        raise forms.ValidationError(_("That is not your password."))
