import pytest

from tests.answering.library import library
from tests.databases import new_location
from tests.service.web.running import serving


@pytest.fixture(autouse=True, scope="session")
def _needs_the_extra():
    pytest.importorskip("fastapi", reason="needs the server extra")


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    library(folder := tmp_path_factory.mktemp("library"))
    return folder


@pytest.fixture(scope="session")
def client(corpus, tmp_path_factory, kind_of_database):
    folder = tmp_path_factory.mktemp("service")
    with (
        new_location(kind_of_database, folder) as location,
        serving(folder, "--corpus", corpus, "--max-megabytes", 1, database=location) as client,
    ):
        yield client
