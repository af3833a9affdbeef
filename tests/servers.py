"""Stand-ins for the publishers, on loopback, and a clock that never really waits."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest

from citeground.corpus.sources.outages import Clock
from tests.publishers import us_publishers


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: dict
    """With names in lower case."""
    body: bytes


class Server:
    """`respond(request)` returns a body (bytes, or anything for JSON), None for 404, or (status, body, headers)."""

    def __init__(self, respond):
        self.respond, self.requests = respond, []
        server = self

        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                url = urlsplit(self.path)
                headers = {name.lower(): value for name, value in self.headers.items()}
                sent = self.rfile.read(int(headers.get("content-length", 0)))
                request = Request(self.command, unquote(url.path), dict(parse_qsl(url.query)), headers, sent)
                server.requests.append(request)
                answer = server.respond(request)
                status, body, extra = (
                    answer if isinstance(answer, tuple) else (404 if answer is None else 200, answer, {})
                )
                body = body if isinstance(body, bytes) else json.dumps(body).encode()
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **extra}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(b"" if self.command == "HEAD" else body)

            do_GET = do_POST = do_HEAD = answer

            def log_message(self, *_):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._http.handle_error = lambda *_: None  # A client that gave up has closed the connection.
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def close(self):
        self._http.shutdown()
        self._http.server_close()


class Waits(list):
    """The seconds of each wait. Time moves only by them."""

    def now(self):
        return 1000 + sum(self)


@pytest.fixture
def waits(monkeypatch):
    waits = Waits()
    monkeypatch.setattr(Clock, "now", waits.now)
    monkeypatch.setattr(Clock, "sleep", lambda seconds: seconds and waits.append(seconds))
    return waits


@pytest.fixture
def serve(monkeypatch, waits):
    """`serve("CAP", respond)` starts a server and points that publisher's setting at it."""
    servers = []

    def start(publisher, respond):
        servers.append(Server(respond))
        monkeypatch.setenv(f"CITEGROUND_{publisher}_URL", servers[-1].url)
        return servers[-1]

    yield start
    for server in servers:
        server.close()


@pytest.fixture
def publishers(serve):
    """A server for each US publisher, by its setting."""
    return {name: serve(name, respond) for name, respond in us_publishers().items()}
