"""`citeground serve`."""

from pathlib import Path

import click

from citeground.cli import options
from citeground.cli.files import complain
from citeground.documents.limits import MAX_FILE_BYTES, MEGABYTE
from citeground.guard.policy import PRESETS
from citeground.llm.settings import is_local
from citeground.model.extras import require


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 for every network.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--workers", type=click.IntRange(1, 256), default=1, show_default=True, help="Processes; one to a core.")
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
    type=click.IntRange(1, MAX_FILE_BYTES // MEGABYTE),
    default=25,
    show_default=True,
    help="Of one request.",
)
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
    database: str | None,
    corpus: Path | None,
    graph: str | None,
    online: bool,
) -> int:
    """Serve check, extract, guard and ask over HTTP, and CourtListener's citation look-up.

    Each request needs a key from `citeground keys create`. /openapi.json describes the routes.

    \b
    Examples:
      citeground serve
      citeground serve --workers 4 --policy firm.toml
    """
    require("server", "the service", "alembic", "fastapi", "prometheus_client", "python_multipart", "uvicorn")
    from citeground.answering.asking import configured_chat
    from citeground.database.keys import list_keys
    from citeground.server import running
    from citeground.server.service import Service, Settings

    settings = Settings(
        corpus=str(corpus) if corpus else None,
        graph=graph,
        database=database,
        online=online,
        policies=policies or PRESETS,
        events=str(events) if events else None,
        largest_body=max_megabytes * MEGABYTE,
    )
    # What would stop every worker is said here, once and in one line.
    running.refuse_a_taken_address(host, port)
    configured_chat()
    held = Service(settings).database
    if all(key.revoked for key in list_keys(held)):
        command = "citeground keys create NAME" + " --database ..." * bool(database)
        complain(f"{held.name} has no API key yet; make one with {command}")
    held.close()
    if not is_local(f"http://{f'[{host}]' if ':' in host else host}"):
        complain("keys and documents will cross the network in the clear; put a proxy with TLS in front")
    running.run(settings.written(), host, port, workers)
    return 0
