import gc
import os
import re
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from citeground.cli import main
from citeground.settings import PUBLISHERS

pytest_plugins = ["tests.databases", "tests.servers"]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")

# A test is slow if it uses one of these fixtures, runs on PostgreSQL, or lies at one of these paths under tests/.
SLOW_FIXTURES = {"data", "browser", "scheduler", "tesseract", "photograph", "_ml"}
SLOW_PATHS = (
    # These start the service, or fill its database.
    "service/database/test_backup.py",
    "service/monitoring",
    "service/review",
    "service/web",
    # These build graphs, or load torch or boto3.
    "constraint",
    "graph",
    "llm/test_bedrock.py",
    "retrieval/test_search.py",
    "training",
    # These fetch from a stand-in for a publisher.
    "corpus/sources/cap/test_cap_volumes.py",
    "corpus/sources/cellar",
    "corpus/sources/courtlistener",
    "corpus/sources/find_case_law",
    "corpus/sources/rada/test_rada_fetch.py",
    "corpus/sources/rada/test_rada_source.py",
    # These start processes, or try very many inputs.
    "cli/evaluation",
    "cli/test_corpus_commands.py",
    "cli/test_eval.py",
    "cli/test_output.py",
    "corpus/test_atomic_imports.py",
    "documents/test_reading.py",
    "test_docs.py",
    "test_patterns.py",
)


@pytest.fixture(scope="session")
def data():
    """The folder of real data sets."""
    folder = os.environ.get("CITEGROUND_TEST_DATA")
    if not folder:
        pytest.skip("set CITEGROUND_TEST_DATA to the folder of real data sets")
    return Path(folder).resolve()


@pytest.fixture(autouse=True, scope="session")
def _ignore_the_developers_own_settings(tmp_path_factory):
    """A publisher that a test has not served is at an address that cannot be spoken to."""
    with pytest.MonkeyPatch.context() as patch:
        for variable in list(os.environ):
            if variable.upper().endswith("_PROXY") or re.match("CITEGROUND_(?!TEST_)", variable):
                patch.delenv(variable)
        for publisher in PUBLISHERS:
            patch.setenv(f"CITEGROUND_{publisher}_URL", "http://")
        patch.setenv("CITEGROUND_CORPUS", str(tmp_path_factory.mktemp("no-corpus")))
        patch.setenv("CITEGROUND_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("CITEGROUND_DATABASE", str(tmp_path_factory.mktemp("service") / "service.db"))
        yield


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Write the named files, and run the command."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, files=None):
        for name, content in (files or {}).items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, arguments)))
        return Ran(stop.value.code, *capsys.readouterr())

    return run


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


def _has_only_slow_tests(path):
    return any(path.is_relative_to(Path(__file__).parent / slow) for slow in SLOW_PATHS)


def pytest_ignore_collect(collection_path, config):
    """The quick lane does not import the slow modules, since some of them load torch."""
    return (config.getoption("markexpr") == "not slow" and _has_only_slow_tests(collection_path)) or None


def _is_on_its_database(item):
    kind = item.callspec.params.get("kind_of_database") if hasattr(item, "callspec") else None
    marker = item.get_closest_marker("only_on")
    return not (kind and marker) or kind in marker.args


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    items[:] = filter(_is_on_its_database, items)
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        if (
            SLOW_FIXTURES.intersection(item.fixturenames)
            or parameters.get("kind_of_database") == "postgresql"
            or _has_only_slow_tests(item.path)
        ):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """With the extras, a million objects have been imported by now, and every full collection would visit them."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _unless_it_may_skip((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _unless_it_may_skip((yield), collector.config)


def _unless_it_may_skip(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"skipped under --no-skips: {report.longrepr[-1]}"
    return report
