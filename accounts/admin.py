from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminUserCreationForm
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from . import search
from .events import user_deleted
from .models import User


class NewUserForm(AdminUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]

    def clean_username(self) -> str:
        """Skip Django's check for duplicates, whose message only its own user model has."""
        username: str = self.cleaned_data["username"]
        return username


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin):  # type: ignore[type-arg]
    list_display = ["__str__", "email", "is_guest", "is_staff", "last_seen"]
    list_filter = ["is_guest", "is_staff", "is_active"]
    search_fields = ["username", "email"]
    search_help_text = search.HELP
    add_form = NewUserForm
    ordering = ["-pk"]
    list_per_page = 50
    fieldsets = [
        (None, {"fields": ["username", "password", "email"]}),
        (_("Permissions"), {"fields": ["is_active", "is_staff", "is_superuser", "groups"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return ["username"] if obj and obj.is_guest else []

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        found = Q(pk__in=search.users_called(term))
        if search.is_partial(term):
            found |= Q(email__icontains=search.bare(term))
        return queryset.filter(found), False

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """List only the users, as a regular player's rows run to many thousands."""
        users = [str(user) for user in objs]
        return users, {str(self.opts.verbose_name_plural): len(users)}, set(), []

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:  # one at a time, so that their games are settled first
            user.delete()


@receiver(user_deleted)
def forget_in_admin_log(user: User, **kwargs: Any) -> None:
    """Remove a deleted user's name from the admin's list of recent actions."""
    about_users = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User))
    about_users.filter(object_id=str(user.pk)).update(object_repr=f"#{user.pk}")
