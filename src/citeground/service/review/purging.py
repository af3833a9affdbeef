"""Delete every word and every file of a memo. The audit log, which has none, stays whole."""

from sqlalchemy import Connection, select

from citeground.model.errors import Forbidden
from citeground.service.accounts.users import User
from citeground.service.database.connection import Database
from citeground.service.database.tables.monitoring import events, spot_checks
from citeground.service.database.tables.review import memos, versions
from citeground.service.review.access import note, open_memo
from citeground.service.review.decisions import Seen, refuse_if_changed
from citeground.service.review.records import Memo


def may_purge(connection: Connection, user: User, memo: Memo) -> bool:
    touched = select(versions.c.number).where(versions.c.memo == memo.id, versions.c.revision > 0)
    return user.is_attorney or (user.name == memo.author and not connection.execute(touched).all())


def purge(database: Database, user: User, seen: Seen) -> None:
    id = seen.memo
    with database.writing() as connection:
        memo, version = open_memo(connection, user, id)
        if not may_purge(connection, user, memo):
            raise Forbidden("only an attorney can purge a memo, or its author before the review has begun")
        refuse_if_changed(version, seen, "look at it before you purge it")
        # The rates and the judged spot checks are only counts, and stay.
        connection.execute(events.update().where(events.c.memo == id, events.c.time >= memo.created).values(memo=None))
        judged = spot_checks.c.memo == id, spot_checks.c.judged.is_not(None)
        connection.execute(spot_checks.update().where(*judged).values(memo=None))
        connection.execute(memos.delete().where(memos.c.id == id))
        note(connection, user.name, "purged", memo, None)
    database.forget_deleted()
