"""Real database servers on loopback. A test that needs one which is not installed is skipped, and says so."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

import pytest

from core import migrations
from core.db.database import Database, Transaction
from core.home import Home
from core.settings import Settings
from tests.ports import free_port


def program(name, *folders, of=None):
    if not (found := shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))):
        pytest.skip(f"{of or name} is not installed")
    return Path(found).resolve()


class Server:
    def __init__(self, command, how, port, connect, failure, ending):
        self.port, self._command, self._how = port, command, how
        self._connect, self._failure, self._ending = connect, failure, ending

    def start(self):
        self._process = subprocess.Popen(self._command, **self._how)
        while True:
            try:
                self._administrator = self._connect(self.port)
                self.cursor = self._administrator.cursor()
                return
            except self._failure:
                assert self._process.poll() is None, "the server did not start"
                time.sleep(0.05)

    def stop(self, how=None):
        if self._process.poll() is None:
            self._administrator.close()
            self._process.send_signal(how or self._ending)
            self._process.wait()


@contextmanager
def serving(prepare, serve, connect, failure, ending=signal.SIGTERM):
    """Neither server runs as root."""
    with tempfile.TemporaryDirectory() as folder:
        port, how = free_port(), {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if os.name == "posix" and os.geteuid() == 0:
            shutil.chown(folder, "nobody")
            how["user"] = "nobody"
        subprocess.run(prepare(folder), check=True, **how)
        server = Server(serve(folder, port), how, port, connect, failure, ending)
        server.start()
        try:
            yield server
        finally:
            server.stop()


def postgres_server(durable=False):
    """Its administrator is `boss`, with no password. `stop` cuts off whoever is connected."""
    import psycopg

    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    initdb = program("initdb", *folders, of="PostgreSQL")
    options = ["-h", "127.0.0.1", "-k", "", *([] if durable else ["-F", "-c", "full_page_writes=off"])]
    return serving(
        lambda folder: [initdb, "-N", "-U", "boss", "-A", "trust", "-E", "UTF8", "--no-locale", f"{folder}/data"],
        lambda folder, port: [initdb.with_name("postgres"), "-D", f"{folder}/data", "-p", str(port), *options],
        lambda port: psycopg.connect(f"postgresql://boss@127.0.0.1:{port}/postgres", autocommit=True),
        psycopg.OperationalError,
        signal.SIGINT,
    )


class Databases:
    def __init__(self, server):
        self.server, self._numbers = server, count()
        server.cursor.execute("CREATE ROLE nodbot LOGIN")

    def url(self, name):
        return f"postgresql://nodbot:hunter%4022@127.0.0.1:{self.server.port}/{name}"

    @contextmanager
    def new(self, like="migrated"):
        """Copying a database is much quicker than making its tables. `template0` is an empty one."""
        name = f"test{next(self._numbers)}"
        self.server.cursor.execute(f"CREATE DATABASE {name} OWNER nodbot TEMPLATE {like}")
        yield self.url(name)
        self.server.cursor.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def postgres_databases():
    from core.db import guard

    with postgres_server() as server, tempfile.TemporaryDirectory() as folder:
        databases = Databases(server)
        server.cursor.execute("CREATE DATABASE migrated OWNER nodbot")
        with closing(Database(Home(Path(folder)), Settings(database=databases.url("migrated")))) as db:
            migrations.upgrade(db)
            with Transaction(db) as tx, tx.begin():
                guard.install(tx.connection())
        yield databases


def postgres_rows(url, statement, *values):
    """A statement as it is written for SQLite, with JSON as text."""
    import psycopg
    from psycopg.types.string import TextLoader

    with psycopg.connect(url) as db:
        db.adapters.register_loader("json", TextLoader)
        cursor = db.execute(statement.replace("%", "%%").replace("?", "%s"), values)
        return cursor.fetchall() if cursor.description else []


def postgres_tables_with(url, words):
    """As text, or as bytes."""
    tables = postgres_rows(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    rows = " UNION ALL ".join(f"""SELECT '{name}' AS name, r::text AS row FROM "{name}" r""" for (name,) in tables)
    found = f"SELECT DISTINCT name FROM ({rows}) AS every WHERE strpos(row, ?) > 0 OR strpos(row, ?) > 0"
    return [name for (name,) in postgres_rows(url, found, words, words.encode().hex())]
