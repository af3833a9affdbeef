"""A firm on the service's pages, whose people send the forms as the pages give them."""

import re
from contextlib import closing, contextmanager
from functools import cache
from types import SimpleNamespace

import pytest
from selectolax.lexbor import LexborHTMLParser
from starlette.testclient import TestClient

from citeground.service.accounts.passwords import hashed
from citeground.service.accounts.sessions import begin_session
from citeground.service.accounts.users import User, add_user
from citeground.service.database.tokens import digest
from citeground.service.web.app import create_app
from citeground.service.web.service import Service
from citeground.service.web.settings import Settings
from tests.answering.library import library
from tests.databases import new_location
from tests.guard.law import INVENTED, OVERRULED, REAL, UNCOVERED

PASSWORD = "ferry hazard warning"
ROLES = {"author": {}, "attorney": {"is_attorney": True}, "partner": {"is_attorney": True}}
ROLES = {"admin": {"is_admin": True}, **ROLES, "stranger": {"is_attorney": True}}
BRIEF = (
    f"# Zebulon's claim\n\nFederal rules govern service. {REAL}. So the summons was good.\n\n"
    f"## Duty\n\nA port must inspect. {INVENTED}; {UNCOVERED}.\n\n"
    f"## Remedy\n\n{'The boat was late and the cargo spoiled. ' * 10}Damages follow. {OVERRULED}.\n"
)
"""Its items are 1 verified, 2 wrong, 3 unchecked and 4 suspect, in sections 1, 2, 2 and 3."""


class Page:
    def __init__(self, response):
        self.response, self.status, self.tree = response, response.status_code, LexborHTMLParser(response.text)

    def texts(self, selector):
        return [" ".join(node.text().split()) for node in self.tree.css(selector)]

    @property
    def words(self):
        return self.texts("body")[0]

    @property
    def problem(self):
        return " ".join(self.texts("[role=alert]"))

    def forms(self, action):
        """The hidden fields of each form that is sent there."""
        return [
            {field.attributes["name"]: field.attributes["value"] or "" for field in form.css("[type=hidden]")}
            for form in self.tree.css(f'form[action="{action}"]')
        ]

    @property
    def seen(self):
        """The version and the revision that its forms carry."""
        return {name: self.tree.css_first(f"[name={name}]").attributes["value"] for name in ("version", "revision")}


class Person:
    def __init__(self, client, secret=None):
        self.client = client
        if secret:
            client.cookies.set("citeground", secret, domain=_domain(client))

    def get(self, path):
        return Page(self.client.get(path, follow_redirects=True))

    def post(self, path, files=None, **fields):
        """A form that says what its sender had seen is sent from a fresh page, unless the fields say otherwise."""
        token = digest(f"form:{self.client.cookies.get('citeground')}")
        fields = {"token": token} | self._seen_now(path, fields.get("name")) | fields
        return Page(self.client.post(path, data=fields, files=files, follow_redirects=True))

    def _seen_now(self, path, name):
        start, _, action = path.rpartition("/")
        page = {"edit": path, "change": start} | dict.fromkeys(("check", "purge", "title"), f"{start}/details")
        forms = self.get(page[action]).forms(path) if action in page else []
        form = next((each for each in forms if each.get("name", name) == name), {})
        return {field: form[field] for field in ("version", "revision", "seen") if field in form}

    def paste(self, text=BRIEF, people=("attorney", "partner"), **fields):
        page = self.post("/memos/new?way=paste", text=text, people=list(people), **fields)
        assert page.status == 200, page.problem
        return page.response.url.path

    def act(self, memo, action, **fields):
        """On the page as it is now."""
        return self.post(f"{memo}/{action}", **self.get(memo).seen | fields)

    def decide(self, memo, item, decision="confirmed", reason="Read it.", **fields):
        return self.act(memo, "decide", item=item, decision=decision, reason=reason, **{"overrules": 1} | fields)

    def decide_all(self, memo, **fields):
        while found := self.get(memo).tree.css_first(".cite.open"):
            assert self.decide(memo, found.id[1:], **fields).status == 200

    def sign_all(self, memo):
        for found in self.get(memo).tree.css(".sign-off:not(.signed)"):
            assert self.act(memo, "sign", section=found.id[3:]).status == 200

    def review(self, memo, **fields):
        self.decide_all(memo, **fields)
        self.sign_all(memo)
        assert self.act(memo, "certify", attests=1, vouches=1).status == 200

    def state(self, memo):
        return self.get(memo).texts(".memo-bar .state")[0]


def _domain(client):
    return host if "." in (host := client.base_url.host) else f"{host}.local"


@cache
def _password_hash():
    """Hashing is slow on purpose, so every firm shares one hash."""
    return hashed(PASSWORD)


def hire(database):
    """Each person's session."""
    with database.writing() as connection:
        for name, roles in ROLES.items():
            user = User(name=name, full_name=f"The {name.capitalize()}", knows_limits=True, **roles)
            add_user(connection, "tests", user, _password_hash())
        return {name: begin_session(connection, name) for name in ROLES}


@contextmanager
def opened_firm(location, **settings):
    """Nothing runs in the background: `work` does the waiting jobs."""
    service = Service(Settings(database=location, **settings))
    with closing(service.database) as database:
        app = create_app(service)

        def work():
            while service.workers.do_one():
                pass

        def memo(*arguments, **fields):
            path = firm.author.paste(*arguments, **fields)
            work()
            return path

        def visitor(secret=None, **options):
            return Person(TestClient(app, **options), secret)

        people = {name: visitor(secret) for name, secret in hire(database).items()}
        own = {"service": service, "app": app, "database": database, "location": location}
        yield (firm := SimpleNamespace(**own, **people, work=work, memo=memo, visitor=visitor))


@pytest.fixture(scope="module")
def firm(kind_of_database, tmp_path_factory):
    """Shared by a module's tests, each of which makes its own memos."""
    library(corpus := tmp_path_factory.mktemp("library"))
    with (
        new_location(kind_of_database, tmp_path_factory.mktemp("firm")) as location,
        opened_firm(location, corpus=str(corpus)) as firm,
    ):
        yield firm


@pytest.fixture
def new_firm(location):
    with opened_firm(location) as firm:
        yield firm


def id_of(memo):
    return re.fullmatch("/memos/([0-9a-f]+)", memo)[1]
