"""The real settings, on a scratch folder and a database file of its own."""

import atexit
import os
import shutil
import tempfile

os.environ["PREFSITE_HOME"] = tempfile.mkdtemp(prefix="prefsite-tests-")
os.environ["PREFSITE_RATE_LIMIT"] = "1000000/minute"
atexit.register(shutil.rmtree, os.environ["PREFSITE_HOME"], ignore_errors=True)

from prefsite.settings import *  # noqa: F403
from prefsite.settings import DATABASES

# A file, so that threads share it and its bytes can be searched.
DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"]}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or every test client would list all the static files again
