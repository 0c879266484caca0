"""The `prefsite` command, which is `manage.py` with hyphens allowed in command names."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prefsite.settings")
    # NumPy's extra threads go on spinning after each small product, and take a core from the encoder.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    arguments = sys.argv[:]
    if len(arguments) > 1 and not arguments[1].startswith("-"):
        arguments[1] = arguments[1].replace("-", "_")
    try:
        if arguments[1:] == ["mcp"]:  # it runs beside a client, where there is no site and must be no data folder
            import_module("prefsite.bridge").main()
            return
        # Loaded here, because Django hides a fault in the settings behind "Unknown command".
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])
        execute_from_command_line(arguments)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
