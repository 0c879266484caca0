"""The real settings, on a scratch folder and a database of its own: in PostgreSQL if DATABASE_URL is set."""

import atexit
import os
import shutil
import tempfile
import uuid

os.environ["PREFSITE_HOME"] = tempfile.mkdtemp(prefix="prefsite-tests-")
os.environ["PREFSITE_RATE_LIMIT"] = "1000000/minute"
os.environ.pop("REDIS_URL", None)  # the tests that need Redis start their own
atexit.register(shutil.rmtree, os.environ["PREFSITE_HOME"], ignore_errors=True)

from prefsite.settings import *  # noqa: F403
from prefsite.settings import DATABASES, POSTGRESQL

# On SQLite a file, so that threads share it and its bytes can be searched.
DATABASES["default"]["TEST"] = {"NAME": f"test_{uuid.uuid4().hex}" if POSTGRESQL else DATABASES["default"]["NAME"]}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or every test client would list all the static files again
