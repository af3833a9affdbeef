from functools import partial

import pytest

from citeground import Guard
from tests.guard.law import checker_of_the_law


@pytest.fixture(scope="session")
def checker(tmp_path_factory):
    return checker_of_the_law(tmp_path_factory.mktemp("law"))


@pytest.fixture
def events():
    return []


@pytest.fixture
def guard(checker, events, tmp_path):
    """`guard("strict")`, or `guard(toml='...')`."""

    def of(make, policy="strict", toml=None):
        if toml is not None:
            (policy := tmp_path / "firm.toml").write_bytes(toml.encode() if isinstance(toml, str) else toml)
        return make(policy)

    return partial(of, partial(Guard, checker=checker, sink=events.append))
