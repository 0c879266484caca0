"""Password accounts. Whoever came by a portal link is out of reach here, so cannot be given a password or a role."""

from typing import Any

from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from audit.admin.revealing import Looking, log_look
from profiles.access.reach import as_system
from profiles.access.retractions import record_account
from profiles.access.tokens import suspend_tokens
from profiles.memory.writing.their_language import in_their_language
from profiles.models import Profile, User

admin.site.unregister(EmailAddress)  # only its owner can confirm one


@admin.register(User)
class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ("username", "is_active", "is_staff", "last_login")
    search_fields = ()  # a search would put a name in the URL
    fieldsets = (
        (None, {"fields": ("username", "password")}),
        (None, {"fields": ("is_active", "is_staff", "is_superuser", "groups", "user_permissions")}),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return User.objects.filter(profile__lookup=None)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """An account is switched off instead: the receipts that it issued would go with it."""
        return False

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        record_account(form.instance)

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> HttpResponse:
        """Whoever sets a password can sign in with it, so its owner is told as of a reveal."""
        response = super().user_change_password(request, id, form_url)
        if isinstance(response, HttpResponseRedirect):
            suspend_tokens(User.objects.get(pk=id))
            for profile in Profile.objects.filter(user=int(id), erased_at=None).exclude(user=request.user.pk):
                with in_their_language(as_system(profile)):
                    log_look(Looking(request.user.get_username(), _("Changed this account's password")), profile)
        return response
