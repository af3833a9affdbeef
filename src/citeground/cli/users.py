"""`citeground users`."""

import click

from citeground.cli import options
from citeground.cli.output import complain, write_result
from citeground.cli.service_database import opened
from citeground.reports.as_json import as_json
from citeground.reports.tables import aligned


@click.group()
def users() -> None:
    """Add and list the accounts of `citeground serve`, or let one back in. An admin can do all this on its pages.

    \b
    Example:
      citeground users list
    """


@users.command()
@click.argument("name")
@click.option("--full-name", required=True, metavar="TEXT", help="As it is to stand on a certificate.")
@click.option("--attorney", is_flag=True, help="May review memos.")
@click.option("--admin", is_flag=True, help="May manage accounts. The first account always may.")
@options.database
@options.text_or_json
def add(name: str, full_name: str, attorney: bool, admin: bool, database: str | None, format: str) -> int:
    """Make an account, and print the link at which its holder chooses a password.

    \b
    Example:
      citeground users add partner --full-name "Managing Partner" --attorney
    """
    with opened(database, may_be_new=True) as held:
        from citeground.service.accounts.invitations import invite
        from citeground.service.accounts.users import User
        from citeground.service.audit.log import OPERATOR

        user = User(name=name, full_name=full_name, is_attorney=attorney, is_admin=admin)
        return _show(invite(held, OPERATOR, user), format)


@users.command()
@click.argument("name")
@options.database
@options.text_or_json
def reset(name: str, database: str | None, format: str) -> int:
    """Print a link at which an account's holder chooses a new password.

    \b
    Example:
      citeground users reset partner
    """
    with opened(database) as held:
        from citeground.service.accounts.invitations import invite_again
        from citeground.service.audit.log import OPERATOR

        return _show(invite_again(held, OPERATOR, name), format)


def _show(code: str, format: str) -> int:
    path = f"/join?code={code}"
    write_result(as_json({"path": path}) if format == "json" else f"{path}\n")
    complain("put the service's address before this; it works once, within a week")
    return 0


@users.command("list")
@options.database
@options.text_or_json
def listing(database: str | None, format: str) -> int:
    """List the accounts.

    \b
    Example:
      citeground users list
    """
    with opened(database) as held, held.reading() as connection:
        from citeground.service.accounts.users import everyone

        found = everyone(connection).values()
    if format == "json":
        fields = [{"name": u.name, "full_name": u.full_name, "roles": u.roles, "active": u.is_active} for u in found]
        write_result(as_json({"users": fields}))
    else:
        rows = [[u.name, u.full_name, ", ".join(u.roles), "active" if u.is_active else "disabled"] for u in found]
        write_result(aligned(["name", "full name", "roles", "state"], rows))
    return 0
