"""Keeps OpenID Connect out of the admin, where a row added by hand would be a way into someone else's memory."""

from allauth.socialaccount.admin import SocialAccount, SocialApp, SocialToken
from django.contrib import admin

admin.site.unregister([SocialAccount, SocialApp, SocialToken])
