import shutil

import pytest

pytest.importorskip("argon2", reason="needs the server extra")

from tests.databases import rows_of
from tests.firm import new_firm  # noqa: F401
from tests.service.web.running import serving


def test_health_fails_while_the_database_cannot_grow(tmp_path):
    resource = pytest.importorskip("resource", reason="needs POSIX")
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux")
    with serving(tmp_path) as client:
        usual = resource.prlimit(client.process.pid, resource.RLIMIT_FSIZE)
        size = (tmp_path / "service.db-wal").stat().st_size
        resource.prlimit(client.process.pid, resource.RLIMIT_FSIZE, (size + 10_000, usual[1]))
        assert 503 in (client.post("/v1/guard", json={"text": "No."}).status_code for _ in range(100))
        assert client.get("/healthz").status_code == 503
        resource.prlimit(client.process.pid, resource.RLIMIT_FSIZE, usual)
        assert client.get("/healthz").status_code == 200


def test_health_leaves_nothing_behind_and_fails_on_a_full_disk(new_firm, monkeypatch, caplog):  # noqa: F811
    before, client = rows_of(new_firm.database), new_firm.visitor().client
    assert (client.get("/healthz").status_code, rows_of(new_firm.database)) == (200, before)
    full = shutil.disk_usage(".")._replace(free=4096)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    assert (client.get("/healthz").status_code, "its disk is full" in caplog.text) == (503, True)
