"""Only the parts of allauth that are wanted. Setting a first password and connecting a provider are not."""

from allauth.account import views as accounts
from allauth.socialaccount.providers.openid_connect import views as provider
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from profiles.web.views import account, links

signing_in = [
    path("login/", account.SignIn.as_view(), name="account_login"),
    path("logout/", accounts.logout, name="account_logout"),
    path("signup/", accounts.signup, name="account_signup"),
    path("inactive/", accounts.account_inactive, name="account_inactive"),
    path("reset/", account.ask_for_reset, name="account_reset_password"),
    path("reset/sent/", accounts.password_reset_done, name="account_reset_password_done"),
    path("reset/done/", accounts.password_reset_from_key_done, name="account_reset_password_from_key_done"),
    re_path(
        r"^reset/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        accounts.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
    path("oidc/<provider_id>/login/", account.go_to_provider, name="openid_connect_login"),
    path("oidc/<provider_id>/callback/", provider.callback, name="openid_connect_callback"),
    path("oidc/cancelled/", RedirectView.as_view(pattern_name="account_login"), name="socialaccount_login_cancelled"),
]
urlpatterns = [
    path("accounts/", include(signing_in)),
    path("", include("profiles.web.oauth.urls")),
    path("account/", account.account, name="account"),
    path("account/password", account.change_password, name="account_change_password"),
    path("account/email", account.change_email, name="account-email"),
    path("account/email/<key>", account.confirm_email, name="account_confirm_email"),
    path("account/delete", account.delete, name="account-delete"),
    path("welcome/<token>", links.first_account, name="first-account"),
    path("portal/<token>", links.portal, name="portal"),
]
