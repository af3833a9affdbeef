import json
from datetime import UTC, datetime, timedelta

import pytest

from tests.databases import everything_in

NOW = datetime(2026, 8, 1, 12, 0, 30, tzinfo=UTC)


@pytest.fixture
def keys(run, database, location):
    return lambda *arguments: run("keys", *arguments, "--database", location)


@pytest.fixture
def use(database):
    from citeground.service.accounts.keys import use_key

    return lambda key, seconds=0: use_key(database, key, NOW + timedelta(seconds=seconds))


def test_a_key_is_shown_once_and_never_stored(keys, database, use):
    key = keys("create", "intake bot").out.strip()
    assert (bool(use(key)), use(key[:-1])) == (True, None)
    assert key[8:] not in everything_in(database)
    assert f"{key[:8]}  intake bot  600" in keys("list").out
    assert [each["name"] for each in json.loads(keys("list", "--format", "json").out)["keys"]] == ["intake bot"]


def test_a_revoked_key_stops_at_once_and_alone(keys, use):
    first, second, third = (keys("create", name).out.strip() for name in ("one", "twin", "twin"))
    assert [keys("revoke", name).status for name in ("one", "one", "twin", second[:8])] == [0, 2, 2, 0]
    assert [bool(use(key)) for key in (first, second, third)] == [False, False, True]


def test_the_rate_is_by_the_minute(keys, use):
    key = keys("create", "bot", "--rate", 2).out.strip()
    waits = [use(key, seconds).wait_until for seconds in (0, 1, 2, 30, 29, 31)]
    assert waits == [None, None, NOW + timedelta(seconds=30), None, None, NOW + timedelta(seconds=90)]


def test_a_key_needs_a_name(keys):
    assert (keys("create", " ").status, "has no key" in keys("list").err) == (2, True)
