import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime

import httpx
import pytest

from citeground.service.database.tables.review import jobs
from citeground.service.database.tokens import digest
from citeground.service.review.jobs import claim_next
from tests.databases import rows_of
from tests.firm import Person, hire
from tests.service.web.running import serving

CITATIONS = 400
TEXT = " ".join(f"Point {n}. Gull v. Pier Co., 512 F.3d {n + 1} (9th Cir. 2008)." for n in range(CITATIONS))


def until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.only_on("sqlite")  # The kill takes SQLite down with the service, and leaves PostgreSQL running.
@pytest.mark.skipif(not hasattr(os, "killpg"), reason="needs kill -9")
def test_kill_9_under_concurrent_reviews_loses_no_acknowledged_action(database, location, tmp_path, run):
    sessions, acknowledged, untried, lock = hire(database), {}, list(range(1, CITATIONS + 1)), threading.Lock()

    def person(name):
        return Person(httpx.Client(base_url=server.base_url, trust_env=False, timeout=60), sessions[name])

    def review(name):
        with person(name).client as client, suppress(httpx.TransportError):
            while True:
                with lock:
                    item = untried.pop()
                sent = {"item": item, "decision": "confirmed", "reason": f"Read {item}.", "version": 1, "revision": 0}
                response = client.post(f"{memo}/decide", data=sent | {"token": digest(f"form:{sessions[name]}")})
                assert response.status_code == 303, response.text
                acknowledged[item] = name, f"Read {item}."

    for turn in 1, 2:
        with serving(tmp_path, "--workers", 2, database=location) as server, ThreadPoolExecutor(6) as pool:
            if turn == 1:
                memo = person("author").paste(TEXT)
                until(lambda: "checking" not in person("author").state(memo))  # noqa: B023
            reviews = [pool.submit(review, name) for name in ["attorney", "partner"] * 3]
            until(lambda: len(acknowledged) >= 30 * turn or any(each.done() for each in reviews))  # noqa: B023
            late = person("author").paste(TEXT * 3)
            os.killpg(server.process.pid, signal.SIGKILL)
            assert [each.result() for each in reviews] == [None] * 6

    # The claim of a worker that was killed would lapse by itself in 20 seconds.
    claim_next(database, datetime.now(UTC))
    with database.writing() as connection:
        connection.execute(jobs.update().values(due=datetime.now(UTC)))
    with serving(tmp_path, database=location) as server:
        until(lambda: not rows_of(database)["jobs"])
        assert len(person("author").get(late).texts(".cite")) == 3 * CITATIONS
    rows = rows_of(database)
    kept = {row["number"]: (row["decider"], row["reason"]) for row in rows["items"] if row["decision"]}
    assert (len(acknowledged) >= 60, acknowledged.items() <= kept.items()) == (True, True)
    assert sum(entry["action"] == "citation-confirmed" for entry in rows["audit_log"]) == len(kept)
    assert run("audit", "verify", "--database", location).status == 0
