"""A server's database from outside: an SQLite file by its path, or PostgreSQL by its address."""

import atexit
import sqlite3
import uuid
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import psycopg


def execute(database, statement):
    if isinstance(database, Path):
        connection = sqlite3.connect(database, isolation_level=None, timeout=60)
    else:
        connection = psycopg.connect(database, autocommit=True)
    with closing(connection):
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else []


def create(beside):
    """The address of a new, empty database on the same PostgreSQL."""
    name, parts = f"test_{uuid.uuid4().hex}", urlsplit(beside)
    execute(beside, f"CREATE DATABASE {name}")
    return f"{parts.scheme}://{parts.netloc}/{name}?{parts.query}".rstrip("?")


def create_for_this_run(beside):
    address = create(beside)
    atexit.register(execute, beside, f"DROP DATABASE {urlsplit(address).path[1:]} WITH (FORCE)")
    return address


def rows_as_bytes(address):
    stored = bytearray()
    with psycopg.connect(address) as connection:
        for (table,) in connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall():
            with connection.cursor().copy(f"COPY {table} TO STDOUT (FORMAT binary)") as rows:
                stored += b"".join(rows)
    return bytes(stored)
