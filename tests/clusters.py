"""PostgreSQL servers of the tests' own, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
from programs import needed

PASSWORD = "pw-4f9c2e"
_AS_A_USER = {"user": "nobody", "group": "nogroup", "extra_groups": []} if os.geteuid() == 0 else {}
"""PostgreSQL refuses to run as root."""


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Cluster:
    def __init__(self):
        in_debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb")), reverse=True)
        self._programs = Path(needed("initdb", *in_debian)).resolve().parent
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="postgres-")), _free_port()
        self.data = self.folder / "data"
        if _AS_A_USER:
            shutil.chown(self.folder, _AS_A_USER["user"])

    def run(self, program, *words):
        done = subprocess.run(
            [self._programs / program, *map(str, words)],
            cwd=self.folder,
            env={"PGPASSWORD": PASSWORD},
            capture_output=True,
            text=True,
            **_AS_A_USER,
        )
        assert done.returncode == 0, done.stderr + done.stdout

    def create(self):
        (secret := self.folder / "password").write_text(PASSWORD)
        secret.chmod(0o644)
        owner = ["-U", "owner", "--auth=password", f"--pwfile={secret}"]
        self.run("initdb", "-D", self.data, *owner, "-E", "UTF8", "--no-locale", "--no-sync")

    def follow(self, primary):
        source = ["-h", "127.0.0.1", "-p", primary.port, "-U", "owner"]
        self.run("pg_basebackup", "-D", self.data, *source, "-R", "-c", "fast", "--no-sync")

    def promote(self):
        self.run("pg_ctl", "promote", "-D", self.data)

    def start(self, **settings):
        usual = {"listen_addresses": "127.0.0.1", "port": self.port, "unix_socket_directories": ""}
        with (self.data / "postgresql.conf").open("a") as file:
            file.writelines(f"{name} = '{value}'\n" for name, value in (usual | settings).items())
        self.run("pg_ctl", "start", "-D", self.data, "-l", self.folder / "log")

    def stop(self):
        """As in a crash."""
        if (self.data / "postmaster.pid").exists():
            self.run("pg_ctl", "stop", "-D", self.data, "-m", "immediate")

    def url(self, schema=None, database="postgres"):
        url = f"postgresql://owner:{PASSWORD}@127.0.0.1:{self.port}/{database}"
        return f"{url}?schema={schema}" if schema else url

    def sql(self, statement, database="postgres"):
        with psycopg.connect(self.url(database=database), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None


@contextmanager
def running(standby_of=None, **settings):
    cluster = Cluster()
    try:
        if standby_of:
            cluster.follow(standby_of)
        else:
            cluster.create()
        cluster.start(**settings)
        yield cluster
    finally:
        cluster.stop()
        shutil.rmtree(cluster.folder)
