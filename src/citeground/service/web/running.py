"""Start the workers."""

import os
import signal
import socket
import sys
import tempfile
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from typing import NamedTuple

import uvicorn

from citeground.graph.building.pool import pool_of
from citeground.model.errors import CitegroundError, Unfinished
from citeground.service.web.logs import keep_logs_discreet
from citeground.service.web.settings import SETTINGS, SHARED_METRICS, Settings

_SECONDS_TO_FINISH = 30


class Prepared(NamedTuple):
    database: str
    """Its name, with no password."""
    has_a_key: bool
    invitation: str | None
    """The code that makes the first account, while there is none."""


def prepare(settings: Settings, workers: int) -> Prepared:
    """Raise what would stop every worker, and bring the database up to date.

    That loads nearly all that a worker holds. A process that will only watch over workers has another do it.
    """
    if workers == 1:
        return _prepare(settings)
    with pool_of(1) as process:
        try:
            return process.submit(_prepare, settings).result()
        except BrokenProcessPool:
            raise Unfinished("the service could not start, perhaps for lack of memory") from None


def _prepare(settings: Settings) -> Prepared:
    from citeground.service.accounts.invitations import invite_the_first
    from citeground.service.accounts.keys import list_keys
    from citeground.service.web.service import Service

    with closing(Service(settings).database) as held:
        return Prepared(held.name, not all(key.revoked for key in list_keys(held)), invite_the_first(held))


def refuse_a_taken_address(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, TypeError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0]
        raise CitegroundError(
            f"cannot listen on {host}, port {port} ({cause}); try another --port or --host"
        ) from error


def run(settings: str, host: str, port: int, workers: int) -> None:
    os.environ[SETTINGS] = settings
    keep_logs_discreet()
    # uvicorn stops in good order and then raises the signal again, which would leave the folder behind.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with tempfile.TemporaryDirectory(prefix="citeground-metrics-") as folder:
        os.environ.pop(SHARED_METRICS, None)
        if workers > 1:
            os.environ[SHARED_METRICS] = folder
        uvicorn.run(
            f"{__package__}.app:for_a_worker",
            factory=True,
            host=host,
            port=port,
            workers=workers,
            # Its own request log has each URL, with any password link or search in it.
            access_log=False,
            log_config=None,
            ws="none",
            server_header=False,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
            # A worker on a busy machine is slow to answer its supervisor.
            timeout_worker_healthcheck=120,
        )
