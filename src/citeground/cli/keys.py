"""`citeground keys`."""

from dataclasses import asdict
from datetime import datetime

import click

from citeground.cli import options
from citeground.cli.options import Number
from citeground.cli.output import complain, write_result
from citeground.cli.service_database import opened
from citeground.reports.as_json import as_json
from citeground.reports.tables import aligned


@click.group()
def keys() -> None:
    """Make, list and revoke the API keys of `citeground serve`. A change takes effect at once.

    \b
    Example:
      citeground keys create intake-bot --rate 120
    """


@keys.command()
@click.argument("name")
@click.option(
    "--rate", type=Number(0, 10**9), default=600, show_default=True, help="Requests a minute; 0 for no limit."
)
@click.option("--user", metavar="NAME", help="The account whose memos it may post and read.")
@options.database
@options.text_or_json
def create(name: str, rate: int, user: str | None, database: str | None, format: str) -> int:
    """Print a new key. NAME says whose it is.

    \b
    Example:
      citeground keys create intake-bot
    """
    with opened(database, may_be_new=True) as held:
        from citeground.service.accounts.keys import create_key

        id, secret = create_key(held, name, rate, user)
    write_result(as_json({"id": id, "key": secret}) if format == "json" else f"{secret}\n")
    complain("keep this key: only its hash is stored, so it cannot be shown again")
    return 0


@keys.command("list")
@options.database
@options.text_or_json
def listing(database: str | None, format: str) -> int:
    """List the keys. Times are in UTC.

    \b
    Example:
      citeground keys list
    """
    with opened(database, may_be_new=True) as held:
        from citeground.service.accounts.keys import list_keys

        found = list_keys(held)
    if format == "json":
        write_result(as_json({"keys": list(map(asdict, found))}))
    elif found:
        rows = [
            [k.id, k.name, str(k.rate or "any"), *map(_when, (k.created, k.last_used, k.revoked)), k.owner or "-"]
            for k in found
        ]
        write_result(aligned(["id", "name", "a minute", "created", "last used", "revoked", "user"], rows))
    else:
        complain(f"{held.name} has no key; make one with citeground keys create NAME")
    return 0


def _when(moment: datetime | None) -> str:
    return f"{moment:%Y-%m-%d %H:%M}" if moment else "-"


@keys.command()
@click.argument("key")
@options.database
def revoke(key: str, database: str | None) -> int:
    """Stop a key from working. KEY is its id or its name.

    \b
    Example:
      citeground keys revoke intake-bot
    """
    with opened(database) as held:
        from citeground.service.accounts.keys import revoke_key

        revoked = revoke_key(held, key)
    complain(f"revoked {revoked.id} ({revoked.name})")
    return 0
