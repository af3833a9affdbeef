import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.service.web.running import new_key, serving

TEXT = {"text": "See 347 U.S. 483."}


@pytest.mark.parametrize("authorization", ["", "Bearer", "Bearer cg0", "Basic YTpi"])
def test_every_route_of_the_api_needs_a_key(client, authorization):
    routes = [path for path in client.get("/openapi.json").json()["paths"] if path not in ("/healthz", "/metrics")]
    routes.append("/api/rest/v3/citation-lookup/")
    statuses = [client.post(r, json=TEXT, headers={"Authorization": authorization}).status_code for r in routes]
    assert (len(statuses) > 10, set(statuses)) == (True, {401})


def test_health_and_metrics_need_none(client):
    for route in "/healthz", "/metrics":
        assert httpx.get(client.base_url.join(route), trust_env=False).status_code == 200


def test_revoking_stops_a_running_service(client, run):
    headers = {"Authorization": f"Bearer {(key := new_key(client.database))}"}
    assert client.post("/v1/check", json=TEXT, headers=headers).status_code == 200
    run("keys", "revoke", key[:8], "--database", client.database)
    assert client.post("/v1/check", json=TEXT, headers=headers).status_code == 401


@pytest.mark.parametrize("route", ["/v1/check", "/v1/guard", "/api/rest/v4/citation-lookup/"])
@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_body_over_the_limit_is_refused(client, route, is_chunked):
    body = b"text=" + b"x" * 1_100_000
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    response = client.post(route, content=iter([body]) if is_chunked else body, headers=headers)
    assert (response.status_code, "--max-megabytes" in response.json()["detail"]) == (413, True)


def test_workers_share_the_rate_and_the_metrics_and_stop_cleanly(tmp_path, location):
    (tmp_path / "firm.toml").write_text('extends = "advisory"')
    options = "--workers", 2, "--policy", tmp_path / "firm.toml", "--events", tmp_path / "events.jsonl"
    with serving(tmp_path, *options, database=location) as client, ThreadPoolExecutor(8) as pool:
        headers = {"Authorization": f"Bearer {new_key(client.database, rate=10)}", "Connection": "close"}
        responses = list(pool.map(lambda _: client.post("/v1/guard", json=TEXT, headers=headers), range(40)))
        refused = [response for response in responses if response.status_code == 429]
        passed = len(responses) - len(refused)
        # The minute may turn once among them.
        assert 10 <= passed <= 20
        assert all(0 < int(response.headers["Retry-After"]) <= 61 for response in refused)
        metrics = client.get("/metrics").text
    assert f'citeground_answers_total{{outcome="passed",policy="firm"}} {passed}.0' in metrics
    assert len((tmp_path / "events.jsonl").read_text().splitlines()) == passed
    assert (client.process.returncode, "Traceback" in client.log.read_text()) == (0, False)


def test_what_would_stop_every_worker_is_said_in_one_line(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        busy = run("serve", "--port", port)
    no_policy = [run("serve", "--port", port, "--policy", "x", "--workers", workers) for workers in (1, 2)]
    for ran, words in (busy, "cannot listen on 127.0.0.1"), *((each, "policy") for each in no_policy):
        assert (ran.status, ran.err.count("\n"), words in ran.err) == (2, 1, True)
