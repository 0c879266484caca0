from allauth.account import views as accounts
from django.urls import path

from profiles.web.views import links

urlpatterns = [
    path("accounts/login/", accounts.login, name="account_login"),
    path("accounts/logout/", accounts.logout, name="account_logout"),
    path("accounts/signup/", accounts.signup, name="account_signup"),
    path("accounts/inactive/", accounts.account_inactive, name="account_inactive"),
    path("welcome/<token>", links.first_account, name="first-account"),
    path("portal/<token>", links.portal, name="portal"),
]
