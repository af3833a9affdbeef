from contextlib import closing

import pytest


@pytest.fixture
def database(tmp_path):
    pytest.importorskip("alembic", reason="needs the server extra")
    from citeground.database.connection import Database

    with closing(Database(tmp_path / "служба 100%" / "service.db")) as opened:
        yield opened
