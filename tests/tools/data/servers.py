"""Real database servers on loopback, for as long as a module's tests run."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

PASSWORD = "p@ss/w0rd#1"
SALES = (
    "CREATE TABLE sales (shop varchar(20), amount decimal(9, 2))",
    "INSERT INTO sales VALUES ('面馆', 18.1), ('b', 0.2)",
)


def program(name, *folders):
    if not (found := shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))):
        pytest.skip(f"{name} is not installed")
    return Path(found).resolve()


@contextmanager
def serving(prepare, serve, connect, failure):
    """Neither server runs as root."""
    with tempfile.TemporaryDirectory() as folder, socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port, how = probe.getsockname()[1], {"cwd": folder, "stdout": subprocess.DEVNULL}
        probe.close()
        if os.name == "posix" and os.geteuid() == 0:
            shutil.chown(folder, "nobody")
            how["user"] = "nobody"
        subprocess.run(prepare(folder), check=True, **how)
        with subprocess.Popen(serve(folder, port), **how) as server:
            try:
                while True:
                    try:
                        administrator = connect(port)
                        break
                    except failure:
                        assert server.poll() is None, "the server did not start"
                        time.sleep(0.05)
                with administrator:
                    yield port, administrator.cursor()
            finally:
                server.terminate()


@pytest.fixture(scope="module")
def postgres():
    """The URL of an account that may write, and of the administrator's."""
    import psycopg

    initdb = program("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
    options = ["-h", "127.0.0.1", "-k", "", "-F"]
    with serving(
        lambda folder: [initdb, "-N", "-U", "boss", "-A", "trust", "-E", "UTF8", "--no-locale", f"{folder}/data"],
        lambda folder, port: [initdb.with_name("postgres"), "-D", f"{folder}/data", "-p", str(port), *options],
        lambda port: psycopg.connect(f"postgresql://boss@127.0.0.1:{port}/postgres", autocommit=True),
        psycopg.OperationalError,
    ) as (port, cursor):
        for sql in *SALES, f"CREATE ROLE clerk LOGIN PASSWORD '{PASSWORD}'", "GRANT ALL ON sales TO clerk":
            cursor.execute(sql)
        cursor.execute("CREATE FUNCTION tidy() RETURNS int LANGUAGE sql AS 'DELETE FROM sales RETURNING 1'")
        [rules] = cursor.execute("SHOW hba_file").fetchone()
        Path(rules).write_text("host all boss 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n")
        cursor.execute("SELECT pg_reload_conf()")
        yield [f"postgresql://{user}@127.0.0.1:{port}/postgres" for user in (f"clerk:{PASSWORD}", "boss")]


@pytest.fixture(scope="module")
def mysql():
    pymysql, mysqld = pytest.importorskip("pymysql"), program("mysqld")
    if b"MariaDB" in subprocess.check_output([mysqld, "--version"]):
        pytest.skip("this mysqld is MariaDB's, which is set up in another way")
    options = ["--bind-address=127.0.0.1", "--mysqlx=OFF", "--socket=s"]
    with serving(
        lambda folder: [mysqld, "--no-defaults", "--initialize-insecure", f"--datadir={folder}/data"],
        lambda folder, port: [mysqld, "--no-defaults", f"--datadir={folder}/data", f"--port={port}", *options],
        lambda port: pymysql.connect(host="127.0.0.1", port=port, user="root", autocommit=True),
        pymysql.OperationalError,
    ) as (port, cursor):
        clerk = f"CREATE USER clerk IDENTIFIED BY '{PASSWORD}'", "GRANT ALL ON shop.* TO clerk"
        for sql in "CREATE DATABASE shop", "USE shop", *SALES, *clerk:
            cursor.execute(sql)
        yield [f"mysql://{user}@127.0.0.1:{port}/shop" for user in (f"clerk:{PASSWORD}", "root")]
