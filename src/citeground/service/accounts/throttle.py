"""Limit guesses at passwords. Each is counted before it is tried, so that many at once gain nothing."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, func, select

from citeground.model.errors import Throttled
from citeground.service.database.columns import LONGEST_NAME
from citeground.service.database.tables.access import attempts
from citeground.service.database.tokens import digest, new_id

MINUTES = 15
# The first is low. The others are high, so that one stranger cannot shut out an attorney, nor one typist an office.
_OF_A_NAME_FROM_AN_ADDRESS, _OF_A_NAME, _FROM_AN_ADDRESS = 5, 30, 50


def count_attempt(connection: Connection, name: str, address: str, now: datetime) -> None:
    address = address[:LONGEST_NAME]
    connection.execute(attempts.delete().where(attempts.c.time <= now - timedelta(minutes=MINUTES)))
    of_name, from_address = attempts.c.digest == digest(name), attempts.c.address == address
    limits = (
        (of_name & from_address, _OF_A_NAME_FROM_AN_ADDRESS),
        (of_name, _OF_A_NAME),
        (from_address, _FROM_AN_ADDRESS),
    )
    if any(connection.execute(select(func.count()).where(which)).scalar_one() >= most for which, most in limits):
        raise Throttled(f"too many wrong passwords; try again in {MINUTES} minutes")
    connection.execute(attempts.insert().values(id=new_id(), digest=digest(name), address=address, time=now))


def forgive(connection: Connection, name: str, address: str) -> None:
    mine = attempts.c.digest == digest(name), attempts.c.address == address[:LONGEST_NAME]
    connection.execute(attempts.delete().where(*mine))
