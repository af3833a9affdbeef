"""Open the service's database for a command."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from citeground.model.extras import require

if TYPE_CHECKING:
    from citeground.service.database.connection import Database


def opened(location: str | Path | None, *, may_be_new: bool = False) -> "closing[Database]":
    require("server", "the service", "alembic", "argon2", "sqlalchemy")
    from citeground.service.database.connection import Database

    return closing(Database(location, may_be_new=may_be_new))
