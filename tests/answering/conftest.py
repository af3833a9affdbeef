from functools import partial

import pytest

from citeground import Guard, ask
from tests.answering.library import library
from tests.llm.chat_server import completion, serve_chat


@pytest.fixture(scope="session")
def checker(tmp_path_factory):
    return library(tmp_path_factory.mktemp("library"))


@pytest.fixture
def events():
    return []


@pytest.fixture
def asking(checker, events):
    return lambda policy="strict": partial(ask, guard=Guard(policy, checker=checker, sink=events.append))


@pytest.fixture
def model(serve, monkeypatch):
    """It gives these replies in turn, and then the last one for ever. One that is not text is sent as it is."""

    def start(*replies):
        def respond(_):
            reply = replies[min(len(server.requests), len(replies)) - 1]
            reply = reply() if callable(reply) else reply
            return completion(reply, model="stand-in-2026") if isinstance(reply, str) else reply

        server = serve_chat(serve, monkeypatch, respond)
        return server

    return start
