"""`citeground serve`."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from citeground.cli import options
from citeground.cli.options import Number
from citeground.cli.output import complain
from citeground.documents.limits import MAX_FILE_BYTES, MEGABYTE
from citeground.guard.policy import PRESETS
from citeground.llm.endpoint import is_local
from citeground.model.extras import require
from citeground.model.files import write_files

if TYPE_CHECKING:
    from citeground.service.web.settings import Settings


@click.command()
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", show_default=True, help="0.0.0.0 for every network.")
@click.option("--port", type=Number(1, 65535), default=8000, show_default=True)
@click.option("--workers", type=Number(1, 256), default=1, show_default=True, help="Processes; one to a core.")
@click.option(
    "--policy",
    "policies",
    multiple=True,
    metavar="NAME",
    help="A preset or a TOML file to offer. May be repeated; the first is the default.  [default: strict, advisory]",
)
@click.option("--events", type=Path, metavar="PATH", help="Also add each answer's event to a JSON Lines file.")
@click.option(
    "--max-megabytes",
    type=Number(1, MAX_FILE_BYTES // MEGABYTE),
    default=25,
    show_default=True,
    help="Of one request.",
)
@click.option("--monitoring", type=Path, metavar="FILE", help="A TOML file of alert thresholds, a webhook and targets.")
@click.option("--demo", is_flag=True, help="Start with example memos and generated traffic, and keep nothing.")
@options.database
@options.corpus
@options.graph
@options.online
def serve(
    host: str,
    port: int,
    workers: int,
    policies: tuple[str, ...],
    events: Path | None,
    max_megabytes: int,
    monitoring: Path | None,
    demo: bool,
    database: str | None,
    corpus: Path | None,
    graph: str | None,
    online: bool,
) -> int:
    """Serve the pages for attorney review and monitoring, and the HTTP API.

    The API needs a key from `citeground keys create`. /openapi.json describes its routes.

    \b
    Examples:
      citeground serve --demo
      citeground serve --workers 4 --policy firm.toml
    """
    require(
        "server", "the service", "alembic", "argon2", "cryptography", "docx", "fastapi", "prometheus_client", "uvicorn"
    )
    from citeground.answering.asking import configured_chat
    from citeground.service.web import running
    from citeground.service.web.settings import Settings

    if demo and (database or corpus or graph):
        raise click.UsageError("--demo has a database and a corpus of its own; leave out the other options for those")
    settings = Settings(
        corpus=str(corpus) if corpus else None,
        graph=graph,
        database=database,
        online=online,
        policies=policies or PRESETS,
        events=str(events) if events else None,
        largest_body=max_megabytes * MEGABYTE,
        monitoring=str(monitoring) if monitoring else None,
    )
    # What would stop every worker is said here, once and in one line.
    running.refuse_a_taken_address(host, port)
    configured_chat()
    named = f"[{host}]" if ":" in host else host
    if not is_local(f"http://{named}"):
        complain("passwords, keys and documents will cross the network in the clear; put a proxy with TLS in front")
    address = f"http://{'localhost' if host in ('0.0.0.0', '::') else named}:{port}"
    with _demo(settings, address) if demo else _own(settings, address, workers) as prepared:
        running.run(prepared.written(), host, port, workers)
    return 0


@contextmanager
def _own(settings: "Settings", address: str, workers: int) -> Iterator["Settings"]:
    from citeground.service.web.running import prepare

    database, has_a_key, code = prepare(settings, workers)
    if not has_a_key:
        command = "citeground keys create NAME" + " --database ..." * bool(settings.database)
        complain(f"{database} has no API key yet; for the API, make one with {command}")
    if not code or sys.stderr.isatty():
        complain(f"to make the first account, open {address}/join?code={code}" if code else f"open {address}")
        yield settings
        return
    # The link makes an admin, and what is not a terminal is a log, which others read and keep.
    with tempfile.TemporaryDirectory(prefix="citeground-", ignore_cleanup_errors=True) as folder:
        file = Path(folder, "first-account.txt")
        write_files({file: f"{address}/join?code={code}\n".encode()})
        complain(f"to make the first account, open the link that is in {file}")
        yield settings


@contextmanager
def _demo(settings: "Settings", address: str) -> Iterator["Settings"]:
    from citeground.service.demo import fill, import_examples
    from citeground.service.web.service import Service

    with tempfile.TemporaryDirectory(prefix="citeground-demo-", ignore_cleanup_errors=True) as folder:
        complain("making the demo's memos and traffic")
        import_examples(corpus := Path(folder, "corpus"))
        settings = replace(settings, corpus=str(corpus), database=str(Path(folder, "demo.db")))
        service = Service(settings)
        with closing(service.database):
            password = fill(service.database, service.guard(None), service.monitoring)
        complain(f"open {address}; the page has the demo's accounts, and nothing is kept")
        yield replace(settings, demo_password=password)
