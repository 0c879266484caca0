"""Keeps OpenID Connect and OAuth out of the admin, where a row added by hand would open someone else's memory."""

from allauth.idp.oidc.admin import Client, Token
from allauth.socialaccount.admin import SocialAccount, SocialApp, SocialToken
from django.contrib import admin

admin.site.unregister([Client, Token, SocialAccount, SocialApp, SocialToken])
