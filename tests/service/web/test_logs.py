import stat
import subprocess
import sys

import httpx
import pytest

pytest.importorskip("argon2", reason="needs the server extra")

from tests.firm import PASSWORD, Person
from tests.service.web.running import first_link_file, serving

FAULTS = """
import logging, threading, warnings
from citeground.model.errors import DatabaseError
from citeground.service.web.logs import keep_logs_discreet

def fail():
    try:
        {}[SECRET]
    except KeyError as error:
        raise ExceptionGroup(SECRET, [ValueError(SECRET)]) from error

keep_logs_discreet()
SECRET = "zebulon".title()
logging.getLogger("openai").setLevel(logging.DEBUG)
logging.getLogger("openai").debug("Request options: %s", SECRET)
logging.getLogger("httpx").info("HTTP Request: POST %s", SECRET)
logging.getLogger("asyncio").error(f"never retrieved: {SECRET}")
warnings.warn(SECRET)
try:
    fail()
except Exception as error:
    logging.getLogger("uvicorn.error").error("Exception in ASGI application", exc_info=error)
    logging.getLogger("citeground").error("memo 1 could not be checked: %s", error, exc_info=True)
threading.Thread(target=fail).start()
logging.getLogger("citeground").error("%s", DatabaseError("service.db: the disk is full"))
"""


def test_an_error_is_logged_by_its_type_and_place_and_never_by_its_words():
    ran = subprocess.run([sys.executable, "-c", FAULTS], capture_output=True, text=True, check=True)
    log = ran.stdout + ran.stderr
    assert ("Zebulon" in log, "openai" in log, log.count("\nValueError\n")) == (False, False, 3)
    assert all(words in log for words in ("in fail", "asyncio reported", "service.db: the disk is full"))


def test_no_link_password_key_or_search_is_in_the_log_or_the_metrics(tmp_path):
    with serving(tmp_path) as server, httpx.Client(base_url=server.base_url, trust_env=False) as browser:
        file = first_link_file(server)
        link, mode, admin = file.read_text().strip(), stat.S_IMODE(file.stat().st_mode), Person(browser)
        admin.get(link)
        admin.post(link, name="first", full_name="First", password=PASSWORD, again=PASSWORD)
        admin.post("/limits")
        [invitation] = admin.post("/people", name="clerk", full_name="A Clerk").texts("#link")
        for path in invitation, "/?words=Zebulon", "/memos/Zebulon", "/Zebulon", "/static/Zebulon":
            admin.get(path)
        server.post("/v1/check?question=Zebulon&forum=Zebulon", content="Zebulon")
        server.post("/v1/guard", json={"text": "Zebulon", "model": "Zebulon", "query_type": "Zebulon"})
        metrics, key = server.get("/metrics").text, server.headers["Authorization"].split()[1]
    log = server.log.read_text()
    secrets = [link.partition("=")[2], invitation.partition("=")[2], key, PASSWORD, "Zebulon"]
    assert [secret for secret in secrets if secret in log + metrics] == []
    assert all(line in log for line in ("127.0.0.1 GET /join 200", "GET /memos/{id} 404", "POST /v1/guard 200"))
    assert (mode, file.exists()) == (0o600, False)
