"""The service, as a user starts it, on loopback."""

import re
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx


def new_key(database, rate=0, owner=None):
    from citeground.service.accounts.keys import create_key
    from citeground.service.database.connection import Database

    with closing(Database(database)) as opened:
        return create_key(opened, "tests", rate, owner)[1]


@contextmanager
def serving(folder, *options, database=None):
    """A client with a key. It has the server's `process`, and its `database`."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    database, log = database or folder / "service.db", folder / "log.txt"
    is_demo = "--demo" in options
    headers = {} if is_demo else {"Authorization": f"Bearer {new_key(database)}"}
    command = [sys.executable, "-m", "citeground", "serve", "--port", port, *options]
    command += [] if is_demo else ["--database", database]
    with (
        log.open("wb") as output,
        subprocess.Popen(list(map(str, command)), stdout=output, stderr=output, start_new_session=True) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=60, trust_env=False) as client,
    ):
        try:
            deadline = time.monotonic() + 120
            while not _is_up(client):
                assert (process.poll(), time.monotonic() < deadline) == (None, True), log.read_text()
                time.sleep(0.1)
            client.process, client.database, client.log = process, database, log
            yield client
        finally:
            process.terminate()


def first_link_file(client):
    """The file with the link for making the first account."""
    return Path(re.search(r"the link that is in (.+)", client.log.read_text())[1])


def _is_up(client):
    with suppress(httpx.TransportError):
        return client.get("/healthz").is_success
    return False
