"""What a caller is told when the fault is the server's. An exception's own text may hold a person's, so never that."""

import errno
import logging
import sqlite3
from enum import Enum

from django.db import InterfaceError, OperationalError
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from profiles.vault.sealing import BrokenSeal

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
SQLITE_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
POSTGRESQL_NO_ROOM = "53100"
logger = logging.getLogger(__name__)


class Failure(Enum):
    DISK_FULL = 507, _("The server's disk is full or failing. Try again once its admin has made room.")
    DATABASE_DOWN = 503, _("The server's database is not answering. Try again in a moment.")
    BROKEN_SEAL = 500, _("Some stored data is damaged, or its key is missing. The server's admin can restore it.")
    UNKNOWN = 500, _("Something went wrong on the server.")

    def __init__(self, status: int, message: Promise) -> None:
        self.status, self.message = status, message


def diagnose(error: BaseException | None) -> Failure:
    """Also tells the log, whose tracebacks name an exception's class alone."""
    failure = _failure(error)
    logger.error("A request failed: %s", error if failure is Failure.BROKEN_SEAL else failure.name)
    return failure


def _failure(error: BaseException | None) -> Failure:
    match error:
        case BrokenSeal():
            return Failure.BROKEN_SEAL
        case OSError() if error.errno in NO_ROOM:
            return Failure.DISK_FULL
        case OperationalError(__cause__=sqlite3.Error(sqlite_errorcode=extended)):
            if (code := extended & 0xFF) in SQLITE_NO_ROOM:
                return Failure.DISK_FULL
            return Failure.UNKNOWN if code == sqlite3.SQLITE_ERROR else Failure.DATABASE_DOWN
        case OperationalError() | InterfaceError():
            is_full = getattr(error.__cause__, "sqlstate", None) == POSTGRESQL_NO_ROOM
            return Failure.DISK_FULL if is_full else Failure.DATABASE_DOWN
    return Failure.UNKNOWN
