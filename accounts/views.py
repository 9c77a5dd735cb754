import logging
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import authenticate, login, logout, update_session_auth_hash
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ddzsite.common.limits import Limit, client_address

from .forms import ChangePasswordForm, ConfirmForm, EmailForm, ResetMailForm, SignUpForm
from .guests import current_user, known_user
from .models import User
from .names import name_key

logger = logging.getLogger(__name__)
NEW_ACCOUNTS = Limit("accounts by address", 100, 10)
RESET_MAILS = Limit("reset mails by address", 20, 10)
RESET_MAILS_BY_RECIPIENT = Limit("reset mails by recipient", 3, 10)


def sign_up(request: HttpRequest) -> HttpResponse:
    guest = known_user(request)
    if guest and not guest.is_guest:
        return redirect("account")
    # A copy, so that a refused name doesn't show as the visitor's own.
    user = User.objects.get(pk=guest.pk) if guest else User()
    form = SignUpForm(request.POST if request.method == "POST" else None, instance=user)
    if form.is_valid():
        NEW_ACCOUNTS.spend(client_address(request))
        user.is_guest = False
        form.save(commit=False)  # hashing is slow, so it stays outside the transaction
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            form.add_error("username", _("That name is taken."))
        else:
            request.user = user
            (update_session_auth_hash if guest else login)(request, user)
            messages.success(request, _("Welcome, %(name)s!") % {"name": user})
            return redirect("lobby")
    if form.has_error("username") and (account := _already_signed_up(request)):
        login(request, account)
        messages.success(request, _("Welcome, %(name)s!") % {"name": account})
        return redirect("lobby")
    return render(request, "accounts/sign_up.html", {"form": form})


def _already_signed_up(request: HttpRequest) -> User | None:
    """Return the account that this same form has made before, if that response was lost."""
    name, password = request.POST.get("username", "").strip(), request.POST.get("password1")
    if name.isprintable() and User.objects.filter(name_key=name_key(name)).exists():
        return authenticate(request, username=name, password=password)
    return None


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    posted = request.method == "POST" and not user.is_guest
    form = EmailForm(request.POST if posted else None, instance=user)
    confirm = ConfirmForm(request, user)  # the address can reset the password, so it guards it
    if form.is_valid() and confirm.is_valid():
        user.save(update_fields=["email"])
        messages.success(request, _("Saved."))
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form, "confirm": confirm})


@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    form = ConfirmForm(request, user)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    user.delete()
    logout(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("lobby")


class ChangePassword(SuccessMessageMixin, auth_views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/change_password.html"
    success_url = reverse_lazy("account")
    success_message = gettext_lazy("Your password is changed.")

    def get_form(self, form_class: Any = None) -> ChangePasswordForm:
        return ChangePasswordForm(self.request, **self.get_form_kwargs())


class ForgotPassword(auth_views.PasswordResetView):
    form_class = ResetMailForm
    template_name = "accounts/forgot_password.html"
    email_template_name = "accounts/reset_mail.txt"
    subject_template_name = "accounts/reset_subject.txt"
    success_url = reverse_lazy("login")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(can_mail=settings.CAN_MAIL, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        if not settings.CAN_MAIL:
            return self.form_invalid(form)
        recipient = form.cleaned_data["email"].casefold()
        limits = {RESET_MAILS: client_address(self.request), RESET_MAILS_BY_RECIPIENT: recipient}
        for limit, who in limits.items():
            limit.spend(who)
        self.extra_email_context = {"site_url": settings.SITE_URL}
        try:
            response = super().form_valid(form)
        except OSError as error:  # every error of smtplib's is one
            logger.error("a password reset mail could not be sent: %r", error)
            for limit, who in limits.items():
                limit.refund(who)
            failed = _(
                "The mail could not be sent. Try later, or ask the admin for a new password."
            )
            form.add_error(None, failed)
            return self.form_invalid(form)
        sent = _("If an account has that address, a link is on its way. Look in your spam too.")
        messages.success(self.request, sent)
        return response


class ResetPassword(SuccessMessageMixin, auth_views.PasswordResetConfirmView):  # type: ignore[type-arg]
    template_name = "accounts/reset_password.html"
    success_message = ChangePassword.success_message
    success_url = reverse_lazy("login")
