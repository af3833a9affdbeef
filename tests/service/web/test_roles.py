"""Who may send each route, and whose words they get back."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

pytest.importorskip("argon2", reason="needs the server extra")

from citeground.guard.events import FalseCitation
from citeground.service.accounts.passwords import hashed
from citeground.service.accounts.sessions import begin_session
from citeground.service.accounts.users import User, add_user
from citeground.service.database.tables.access import users
from citeground.service.database.tables.monitoring import spot_checks
from citeground.service.database.tokens import digest
from citeground.service.monitoring.incidents import report_error
from tests.databases import new_location, rows_of
from tests.firm import PASSWORD, id_of, opened_firm
from tests.service.monitoring.traffic import event, keep
from tests.service.web.running import new_key

pytestmark = pytest.mark.only_on("sqlite")

# The author and the attorney are on the memo. The clerk is an author, and the stranger an attorney, who are not.
ON_THE_MEMO, ATTORNEYS = {"author", "attorney"}, {"attorney", "stranger"}
STAFF = ATTORNEYS | {"admin"}
SIGNED_IN = ON_THE_MEMO | STAFF | {"clerk"}
KEYS = {"nobody's key", "author's key", "stranger's key"}
ANYONE = SIGNED_IN | KEYS | {"guest", "leaver", "leaver's key"}
MAY_READ = {"Zebulon": ON_THE_MEMO | {"author's key"}, "Marchbanks": STAFF}
"""A word of the memo, and one of an answer that went through the API."""

ROUTES = {
    "GET /healthz": ANYONE,
    "GET /metrics": ANYONE,
    "GET /openapi.json": ANYONE,
    "GET /static": ANYONE,
    "GET /sign-in": ANYONE,
    "POST /sign-in": ANYONE,
    # Nobody here holds a link.
    "GET /join": set(),
    "POST /join": set(),
    "POST /sign-out": SIGNED_IN | {"leaver"},
    "GET /limits": SIGNED_IN,
    "POST /limits": SIGNED_IN,
    "GET /account": SIGNED_IN,
    "POST /account": SIGNED_IN,
    "GET /people": {"admin"},
    "POST /people": {"admin"},
    "POST /people/change": {"admin"},
    "POST /people/reset": {"admin"},
    "GET /": SIGNED_IN,
    "GET /memos/new": SIGNED_IN,
    "POST /memos/new": SIGNED_IN,
    "GET /memos/{id}": ON_THE_MEMO,
    "GET /memos/{id}/panel": ON_THE_MEMO,
    "GET /memos/{id}/details": ON_THE_MEMO,
    "GET /memos/{id}/export": ON_THE_MEMO,
    "GET /memos/{id}/certificate": ON_THE_MEMO,
    "GET /memos/{id}/original": ON_THE_MEMO,
    "GET /memos/{id}/revise": ON_THE_MEMO,
    "POST /memos/{id}/revise": ON_THE_MEMO,
    "GET /memos/{id}/edit": ON_THE_MEMO,
    "POST /memos/{id}/edit": ON_THE_MEMO,
    "POST /memos/{id}/check": ON_THE_MEMO,
    "GET /memos/{id}/authorities": ON_THE_MEMO,
    "POST /memos/{id}/authorities": ON_THE_MEMO,
    "POST /memos/{id}/people": ON_THE_MEMO,
    "POST /memos/{id}/title": ON_THE_MEMO,
    "POST /memos/{id}/opt-in": ON_THE_MEMO,
    "POST /memos/{id}/purge": ON_THE_MEMO,
    "POST /memos/{id}/decide": {"attorney"},
    "GET /memos/{id}/together": ON_THE_MEMO,
    "POST /memos/{id}/together": {"attorney"},
    "POST /memos/{id}/date-and-forum": ON_THE_MEMO,
    "POST /memos/{id}/sign": {"attorney"},
    "POST /memos/{id}/apply": {"attorney"},
    "POST /memos/{id}/certify": {"attorney"},
    "GET /monitoring": SIGNED_IN,
    "GET /incidents": SIGNED_IN,
    "GET /incidents/new": SIGNED_IN,
    "GET /incidents/new?memo={memo}&item=2": ON_THE_MEMO,
    "POST /incidents/new": SIGNED_IN,
    "POST /incidents/new?memo={memo}": ON_THE_MEMO,
    "GET /incidents/{id}": STAFF | {"clerk"},
    "GET /incidents/{memo_incident}": ON_THE_MEMO,
    "POST /incidents/resolve": STAFF,
    "POST /incidents/{id}/type": STAFF,
    "POST /incidents/{id}/resolve": STAFF,
    "POST /incidents/{memo_incident}/type": {"attorney"},
    "POST /incidents/{memo_incident}/resolve": {"attorney"},
    "GET /spot-checks": SIGNED_IN,
    "GET /spot-checks/{event}": ATTORNEYS,
    "POST /spot-checks/{event}": ATTORNEYS,
    "GET /spot-checks/{memo_event}": {"attorney"},
    "POST /spot-checks/{memo_event}": {"attorney"},
    "POST /v1/check": KEYS,
    "POST /v1/extract": KEYS,
    "POST /v1/guard": KEYS,
    "POST /v1/ask": KEYS,
    "POST /v1/chat/completions": KEYS,
    "POST /v1/events": KEYS,
    "POST /v1/incidents": KEYS,
    "POST /api/rest/v3/citation-lookup/": KEYS,
    "POST /api/rest/v4/citation-lookup/": KEYS,
    "POST /v1/memos": KEYS - {"nobody's key"},
    "GET /v1/memos/{id}": {"author's key"},
    "POST /v1/memos/{id}/authorities": {"author's key"},
    "DELETE /v1/memos/{id}/authorities/{file}": {"author's key"},
    "POST /v1/memos/{id}/versions": {"author's key"},
    "GET /v1/memos/{id}/export": {"author's key"},
    "GET /v1/memos/{id}/certificate": {"author's key"},
    "GET /v1/memos/{id}/original": {"author's key"},
}
FORM = {
    "version": 1, "revision": 0, "item": 2, "section": 1, "decision": "confirmed", "reason": "Read it.", "attests": 1,
    "text": "A new text.", "title": "A title", "add": "partner", "opts_in": 1, "is_sure": 1, "kind": "stale",
    "description": "It is wrong.", "resolution": "Mended.", "name": "partner", "full_name": "The Partner",
    "is_active": 1, "is_attorney": 1, "password": PASSWORD, "again": PASSWORD, "present": PASSWORD,
    "items": "2 3", "as_of": "2020-01-02",
}  # fmt: skip
# Any request moves these on.
_COUNTERS = "api_keys", "sessions"


@pytest.fixture(scope="module")
def firm(tmp_path_factory):
    """The rules are the same on both databases, so one is enough."""
    with new_location("sqlite", tmp_path_factory.mktemp("roles")) as location, opened_firm(location) as firm:
        with firm.database.writing() as connection:
            for name in "clerk", "leaver":
                add_user(connection, "tests", User(name=name, full_name=name, knows_limits=True), hashed(PASSWORD))
        owners = {"nobody": None} | {name: name for name in ("author", "stranger", "leaver")}
        firm.keys = {f"{name}'s key": new_key(location, owner=owner) for name, owner in owners.items()}
        with firm.database.writing() as connection:
            connection.execute(users.update().where(users.c.name == "leaver").values(is_active=False))
        yield firm


def secrets_of(firm):
    """A memo and an answer, each with an incident and a spot check."""
    firm.author = firm.visitor(session_of(firm, "author"))
    memo = id_of(firm.memo(people=["attorney"], files={"authorities": ("Zebulon.txt", "A note.")}))
    false = FalseCitation(citation="347 U.S. 483", rule="name-mismatch", message="No.", context="Marchbanks wins.")
    words = {"question": "Will Marchbanks win?", "answer": "Marchbanks wins.", "false_citations": (false,)}
    keep(firm.database, [answer := event(datetime.now(UTC), wrong=1, blocked=True, **words)])
    rows = rows_of(firm.database)
    [memo_event] = (row["id"] for row in rows["events"] if row["memo"] == memo)
    [file] = (row["id"] for row in rows["authorities"] if row["memo"] == memo)
    [memo_incident] = (row["id"] for row in rows["incidents"] if row["memo"] == memo)
    with firm.database.writing() as connection:
        incident = report_error(connection, "clerk", "other", "Odd.", "", event=answer.id)
        week = datetime.now(UTC).date() - timedelta(days=7)
        drawn = [{"event": answer.id, "memo": None}, {"event": memo_event, "memo": memo}]
        connection.execute(spot_checks.insert().values(week=week), drawn)
    return SimpleNamespace(
        memo=memo, file=file, memo_event=memo_event, memo_incident=memo_incident, event=answer.id, incident=incident
    )


def session_of(firm, name):
    with firm.database.writing() as connection:
        return begin_session(connection, name)


def send(firm, who, route, held):
    method, path = route.split()
    path = path.format(**vars(held), id=held.incident if "incidents" in path else held.memo)
    secret = session_of(firm, who) if who in SIGNED_IN | {"leaver"} else "0" * 64
    client = firm.visitor(secret).client
    if who in firm.keys:
        client.headers["Authorization"] = f"Bearer {firm.keys[who]}"
    if method == "GET":
        return client.get("/static/base.css" if path == "/static" else path)
    if method == "DELETE":
        return client.delete(path)
    if path.startswith(("/v1/", "/api/")):
        return client.post(path, json={"text": "See 347 U.S. 483."})
    # Someone who is not signed in may send only a few fields.
    form = FORM if who in SIGNED_IN else {name: FORM[name] for name in ("name", "password", "again", "text")}
    return client.post(path, data=form | {"token": digest(f"form:{secret}"), "event": held.event, "ids": held.incident})


def is_refused(response, route):
    return response.status_code in (401, 403, 404) or (response.url.path == "/sign-in" and "/sign-" not in route)


def stored(firm):
    return {table: rows for table, rows in rows_of(firm.database).items() if table not in _COUNTERS}


def test_every_route_has_a_row(firm):
    from fastapi.routing import iter_route_contexts

    routes = iter_route_contexts(firm.app.routes)
    served = {f"{method} {route.path}" for route in routes for method in route.methods or ["GET"] if method != "HEAD"}
    assert served == {route for route in ROUTES if "{memo" not in route}


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_admits_only_its_roles_and_shows_each_only_their_own(firm, route):
    held = secrets_of(firm)
    before = stored(firm)
    responses = {who: send(firm, who, route, held) for who in ANYONE - ROUTES[route]}
    assert stored(firm) == before
    for who in sorted(ROUTES[route]):
        responses[who] = send(firm, who, route, held)
        held = secrets_of(firm) if route.endswith("purge") else held
    assert {who for who, response in responses.items() if not is_refused(response, route)} == ROUTES[route]
    # Signing in makes anyone the partner, who is an attorney.
    for word, readers in MAY_READ.items() if route != "POST /sign-in" else ():
        assert {who for who, response in responses.items() if word in response.text} <= readers


def test_a_reporter_sees_the_report_and_only_staff_see_the_answer(firm):
    held = secrets_of(firm)
    pages = {who: send(firm, who, "POST /incidents/new", held).text for who in ("author", "stranger")}
    assert [("It is wrong." in page, "Marchbanks" in page) for page in pages.values()] == [
        (True, False),
        (True, True),
    ]


def test_an_attorney_who_is_one_no_more_loses_what_their_spot_checks_found(firm):
    held, clerk = secrets_of(firm), users.update().where(users.c.name == "clerk")
    for is_attorney in True, False:
        with firm.database.writing() as connection:
            connection.execute(clerk.values(is_attorney=is_attorney))
        firm.visitor(session_of(firm, "clerk")).post(f"/spot-checks/{held.event}", missed="Marchbanks")
        page = send(firm, "clerk", "GET /incidents?kind=missed", held)
        assert ("Marchbanks" in page.text) is is_attorney
