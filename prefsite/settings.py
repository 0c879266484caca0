"""Every option is an environment variable; docs/reference/settings.md lists them."""

import json
import secrets
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import limits
from celery.schedules import crontab
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from prefsite.environment import (
    boolean,
    colour,
    hour,
    image_file,
    names,
    origin,
    positive,
    postgresql,
    private_folder,
    reasoning_effort,
    redis_url,
    setting,
    table_of,
    web_address,
    webhook_secret,
)
from prefsite.logs import FORMATS
from profiles.language.keys import declared_keys
from profiles.tuning import Policy, Tuning
from profiles.vault.files import read_or_create

# In a wheel, templates/ and static/ are inside this package, where Django's app loaders find them.
CHECKOUT = Path(__file__).resolve().parent.parent
IN_CHECKOUT = not (Path(__file__).parent / "templates").is_dir()

# Several hosts must share these folders. Otherwise a sign-in holds at one host only, a worker cannot find an upload,
# and a restore revives what was deleted through another host.
PREFSITE_HOME = setting(
    "PREFSITE_HOME", private_folder, str(user_data_path("prefsite")), "a folder that can be written"
)
PREFSITE_KEYS = private_folder(str(PREFSITE_HOME / "keys"))
PREFSITE_LEDGER = setting(
    "PREFSITE_LEDGER", private_folder, str(PREFSITE_HOME / "ledger"), "a folder that can be written"
)
PREFSITE_MASTER_KEY = setting("PREFSITE_MASTER_KEY", str, "", "text")
PREFSITE_URL = setting("PREFSITE_URL", origin, "", "an address with no path, such as https://memory.example.com")
PREFSITE_RATE_LIMIT = setting("PREFSITE_RATE_LIMIT", limits.parse, "6000/minute", "a rate such as 6000/minute")
PREFSITE_PORTAL_SESSION_SECONDS = setting("PREFSITE_PORTAL_SESSION_SECONDS", int, "3600", "a whole number")
PREFSITE_EXTRACTORS = setting("PREFSITE_EXTRACTORS", names, "", "dotted paths with commas between them")
PREFSITE_DETECTORS = setting("PREFSITE_DETECTORS", names, "", "dotted paths with commas between them")
PREFSITE_STRATEGIES = setting("PREFSITE_STRATEGIES", names, "", "dotted paths with commas between them")
PREFSITE_KEEP_ORIGINALS = setting("PREFSITE_KEEP_ORIGINALS", boolean, "true", "true or false")
PREFSITE_QUIET_HOUR = setting("PREFSITE_QUIET_HOUR", hour, "3", "an hour from 0 to 23, in UTC")
PREFSITE_CONFLICT_POLICIES = setting(
    "PREFSITE_CONFLICT_POLICIES", table_of(Policy), "{}", 'JSON such as {"ui": "keep_stronger"}'
)
PREFSITE_DEFAULTS = setting(
    "PREFSITE_DEFAULTS",
    table_of(str.strip),
    """{
        "language/responseLanguage": "Reply in the language that the user writes in",
        "workflow/confirmBeforeAction": "Ask before doing anything that cannot be undone"
    }""",
    'JSON such as {"format/units": "Use metric units"}',
)
PREFSITE_KNOWN_KEYS = setting(
    "PREFSITE_KNOWN_KEYS", lambda text: declared_keys(json.loads(text)), "{}", 'JSON such as {"shop/size": ["S", "M"]}'
)
PREFSITE_TUNING = setting(
    "PREFSITE_TUNING", lambda text: Tuning(**json.loads(text)), "{}", 'JSON such as {"lasting_chance": 0.6}'
)
PREFSITE_LLM = setting("PREFSITE_LLM", str, "profiles.llm.endpoint.Endpoint", "a dotted path")
PREFSITE_LLM_URL = setting("PREFSITE_LLM_URL", str, "", "an address such as http://localhost:11434/v1")
PREFSITE_LLM_MODEL = setting("PREFSITE_LLM_MODEL", str, "", "a model's name")
PREFSITE_LLM_KEY = setting("PREFSITE_LLM_KEY", str, "", "text")
PREFSITE_LLM_SECONDS = setting("PREFSITE_LLM_SECONDS", float, "30", "a number")
PREFSITE_LLM_MAX_TOKENS = setting("PREFSITE_LLM_MAX_TOKENS", positive, "4000", "a whole number above 0, such as 4000")
PREFSITE_LLM_EFFORT = setting(
    "PREFSITE_LLM_EFFORT", reasoning_effort, "", "none, minimal, low, medium, high, xhigh or max, or else unset"
)
PREFSITE_NAME = setting("PREFSITE_NAME", str, "Prefsite", "text")
PREFSITE_LOGO = setting("PREFSITE_LOGO", image_file, "", "the path of a PNG, JPEG, WebP or SVG file")
PREFSITE_COLOUR = setting("PREFSITE_COLOUR", colour, "#0f6b62", "a colour such as #0f6b62")
PREFSITE_TRY_IT = setting("PREFSITE_TRY_IT", boolean, "true", "true or false")
PREFSITE_PERSONAL_TOKENS = setting("PREFSITE_PERSONAL_TOKENS", boolean, "true", "true or false")
PREFSITE_METRICS_TOKEN = setting("PREFSITE_METRICS_TOKEN", str, "", "text")
PREFSITE_SIGN_UP = setting("PREFSITE_SIGN_UP", boolean, "false", "true or false")
PREFSITE_OIDC_URL = setting("PREFSITE_OIDC_URL", str, "", "the issuer's address")
PREFSITE_OIDC_NAME = setting("PREFSITE_OIDC_NAME", str, "OpenID Connect", "text")
PREFSITE_OIDC_CLIENT_ID = setting("PREFSITE_OIDC_CLIENT_ID", str, "", "text")
PREFSITE_OIDC_SECRET = setting("PREFSITE_OIDC_SECRET", str, "", "text")
if PREFSITE_OIDC_URL and not PREFSITE_OIDC_CLIENT_ID:
    raise ImproperlyConfigured("PREFSITE_OIDC_URL needs PREFSITE_OIDC_CLIENT_ID, which the provider gives you.")
PREFSITE_WEBHOOK_URL = setting("PREFSITE_WEBHOOK_URL", web_address, "", "an address such as https://example.com/hooks")
PREFSITE_WEBHOOK_SECRET = setting("PREFSITE_WEBHOOK_SECRET", webhook_secret, "", "whsec_ and 24 to 64 bytes in base64")
if PREFSITE_WEBHOOK_URL and not PREFSITE_WEBHOOK_SECRET:
    raise ImproperlyConfigured("PREFSITE_WEBHOOK_URL needs PREFSITE_WEBHOOK_SECRET: whsec_$(openssl rand -base64 32)")

POSTGRESQL = setting("DATABASE_URL", postgresql, "", "an address such as postgres://user:password@host/prefsite")
REDIS_URL = setting("REDIS_URL", redis_url, "", "an address such as redis://host:6379/0")
if REDIS_URL and not POSTGRESQL:
    raise ImproperlyConfigured(
        "REDIS_URL needs DATABASE_URL, since several processes must share PostgreSQL. For one process, set neither."
    )
# No request needs Redis, so none waits long for it.
REDIS_OPTIONS: dict[str, Any] = {"socket_connect_timeout": 1, "socket_timeout": 1}

DEBUG = setting("PREFSITE_DEBUG", boolean, "false", "true or false")
SECRET_KEY = setting("PREFSITE_SECRET_KEY", str, "", "text") or read_or_create(
    PREFSITE_KEYS / "secret.key", secrets.token_urlsafe(50)
)
ALLOWED_HOSTS = [
    *("localhost", "127.0.0.1", "[::1]"),
    *setting("PREFSITE_ALLOWED_HOSTS", names, "", "host names with commas between them"),
    *filter(None, [urlsplit(PREFSITE_URL).hostname]),
]
CSRF_TRUSTED_ORIGINS = [PREFSITE_URL] if PREFSITE_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = PREFSITE_URL.startswith("https:")
if SECURE_SSL_REDIRECT:
    # Believed from anyone, since a caller who forges it escapes only their own redirect. The client's address, which
    # sign-in throttling counts by, is uvicorn's to believe, and only from FORWARDED_ALLOW_IPS.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = urlsplit(PREFSITE_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]  # they are asked of each process, past the proxy
    SECURE_HSTS_SECONDS = setting("PREFSITE_HSTS_SECONDS", int, str(365 * 24 * 60 * 60), "a whole number")
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SILENCED_SYSTEM_CHECKS = ["security.W021"]  # joining browsers' preload list is for the domain's owner to choose
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 4 * 1024 * 1024
FILE_UPLOAD_HANDLERS: list[str] = []  # Django's own would spool an upload to disk unsealed

INSTALLED_APPS = [
    "prefsite",
    "profiles",
    "consolidation",
    "audit",
    "audit.admin_config.AuditAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.idp.oidc",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "csp",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "prefsite.traffic.watch_requests",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "profiles.web.frame.follow_preferences",
    "profiles.web.submissions.SubmissionMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]
ROOT_URLCONF = "prefsite.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [CHECKOUT / "templates"] if IN_CHECKOUT else [],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["profiles.templatetags.form_fields"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "profiles.web.frame.frame",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
STATIC_URL = "/static/"
STATICFILES_DIRS = [CHECKOUT / "static"] if IN_CHECKOUT else []
WHITENOISE_USE_FINDERS = True  # so that there is no collectstatic step

DATABASES: dict[str, dict[str, Any]] = {
    "default": POSTGRESQL
    or {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": private_folder(str(PREFSITE_HOME / "data")) / "prefsite.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
        },
    }
}
SERIALIZATION_MODULES = {"json": "prefsite.dumps.json", "jsonl": "prefsite.dumps.jsonl"}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# allauth's throttle refuses every sign-in while its cache is down, so it gets the one that cannot be down alone.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        # Past 300 entries Django drops the expired, and then one in this many of the rest, which are live throttles.
        "OPTIONS": {"CULL_FREQUENCY": sys.maxsize},
    }
}

AUTH_USER_MODEL = "profiles.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
] + [{"NAME": "profiles.access.retractions.PasswordRecorder"}]
ACCOUNT_ADAPTER = "profiles.web.accounts.AccountAdapter"
ACCOUNT_EMAIL_VERIFICATION = "optional"  # signing in needs none, and a reset does
ACCOUNT_EMAIL_SUBJECT_PREFIX = f"[{PREFSITE_NAME}] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_FORMS = {
    "login": "profiles.web.account_forms.SignInForm",
    "signup": "profiles.web.account_forms.SignUpForm",
    "change_password": "profiles.web.account_forms.ChangePasswordForm",
    "reset_password": "profiles.web.account_forms.AskForResetForm",
    "reset_password_from_key": "profiles.web.account_forms.ResetPasswordForm",
}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_UNIQUE_EMAIL = False  # or sign-up would tell a stranger which addresses have an account
PASSWORD_RESET_TIMEOUT = 60 * 60
SOCIALACCOUNT_ADAPTER = "profiles.web.accounts.ProviderAdapter"
SOCIALACCOUNT_LOGIN_ON_GET = True  # the policy lets no form lead to another site
_PROVIDER = {
    "provider_id": "sso",
    "name": PREFSITE_OIDC_NAME,
    "client_id": PREFSITE_OIDC_CLIENT_ID,
    "secret": PREFSITE_OIDC_SECRET,
    "settings": {
        "server_url": PREFSITE_OIDC_URL.rstrip("/"),
        "scope": ["openid", "profile"],
        "oauth_pkce_enabled": True,
    },
}
SOCIALACCOUNT_PROVIDERS = {
    "openid_connect": {
        "APPS": [_PROVIDER] if PREFSITE_OIDC_URL else [],
        "provider_class": "profiles.web.identities.Provider",
    }
}
IDP_OIDC_ADAPTER = "profiles.web.oauth.adapter.OAuthAdapter"
IDP_OIDC_AUTH_METHODS = ["none"]  # every client is public, so allauth requires PKCE of each
# One scope, since what an app may do is the person's choice, which they can change while its tokens live.
IDP_OIDC_SCOPE_CHOICES = IDP_OIDC_DEFAULT_SCOPES = ["memory"]
IDP_OIDC_CIMD_ENABLED = IDP_OIDC_DCR_ENABLED = True
IDP_OIDC_DCR_REQUIRES_INITIAL_ACCESS_TOKEN = False
IDP_OIDC_RATE_LIMITS = {"client_registration": "20/m/ip"}  # a hosted app registers for all its users from a few
IDP_OIDC_REFRESH_TOKEN_EXPIRES_IN = 90 * 24 * 60 * 60
ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https" if SESSION_COOKIE_SECURE else "http"
LOGIN_URL = ACCOUNT_LOGOUT_REDIRECT_URL = "account_login"
LOGIN_REDIRECT_URL = "home"

EMAIL_HOST = setting("PREFSITE_SMTP_HOST", str, "", "a host name")
EMAIL_PORT = setting("PREFSITE_SMTP_PORT", int, "587", "a whole number")
EMAIL_HOST_USER = setting("PREFSITE_SMTP_USER", str, "", "text")
EMAIL_HOST_PASSWORD = setting("PREFSITE_SMTP_PASSWORD", str, "", "text")
EMAIL_USE_TLS, EMAIL_USE_SSL = setting(
    "PREFSITE_SMTP_SECURITY",
    {"starttls": (True, False), "tls": (False, True), "none": (False, False)}.__getitem__,
    "starttls",
    "starttls, tls or none",
)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = setting("PREFSITE_MAIL_FROM", str, "", "an email address")
if EMAIL_HOST and not (DEFAULT_FROM_EMAIL and PREFSITE_URL):
    raise ImproperlyConfigured("PREFSITE_SMTP_HOST needs PREFSITE_MAIL_FROM, and PREFSITE_URL for the links in mail.")

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
TIME_ZONE = "UTC"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["profiles.api.authentication.AgentAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["profiles.api.authentication.IsAgent"],
    "DEFAULT_PARSER_CLASSES": ["profiles.api.parsers.StrictJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "profiles.api.schema.Schema",
    "EXCEPTION_HANDLER": "profiles.api.refusals.answer_refusal",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Prefsite",
    "DESCRIPTION": "Post conversations, and get back what matters for the next reply.",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "COMPONENT_SPLIT_REQUEST": True,
    "SCHEMA_PATH_PREFIX": r"/api/v1(/users/\{user\})?",
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "POSTPROCESSING_HOOKS": [],  # enumerations stay inline, where several fields of one name cannot clash
}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_BROKER_TRANSPORT_OPTIONS = {**REDIS_OPTIONS, "max_retries": 0} if REDIS_URL else {"polling_interval": 0.2}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # a worker and the beat wait for Redis for as long as it takes
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_DEFAULT_QUEUE = "prefsite"
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_BEAT_SCHEDULE = {
    "send-due-jobs": {"task": "profiles.tasks.send_due_jobs", "schedule": 5, "options": {"expires": 5}},
    "upkeep": {
        "task": "profiles.tasks.daily_upkeep",
        "schedule": crontab(minute=30, hour=PREFSITE_QUIET_HOUR),
        "options": {"expires": 24 * 3600},
    },
}
if PREFSITE_WEBHOOK_URL:
    CELERY_BEAT_SCHEDULE["webhooks"] = {
        "task": "profiles.tasks.deliver_webhooks",
        "schedule": 2,
        "options": {"expires": 2},
    }

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"private": {"()": setting("PREFSITE_LOG_FORMAT", FORMATS.__getitem__, "text", "text or json")}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "private"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "allauth.idp.oidc.internal.cimd": {"level": "ERROR"},  # it warns at each refresh, where no fetch is allowed
        "prefsite": {"level": "INFO"},
        "profiles": {"level": "INFO"},
        "consolidation": {"level": "INFO"},
        "audit": {"level": "INFO"},
    },
}
