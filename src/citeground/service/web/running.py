"""Start the workers."""

import os
import signal
import socket
import sys
import tempfile

import uvicorn

from citeground.model.errors import CitegroundError
from citeground.service.web.logs import keep_logs_discreet

SETTINGS = "CITEGROUND_WORKER_SETTINGS"
"""Internal: how a worker, which is a new process, learns the command's options."""
SHARED_METRICS = "PROMETHEUS_MULTIPROC_DIR"
_SECONDS_TO_FINISH = 30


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
