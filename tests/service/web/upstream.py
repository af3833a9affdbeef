"""A scripted model on loopback, and the service in front of it."""

import json
import os
import threading
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch

from tests.service.web.running import serving

KEY = "sk-upstream-0123456789"


class _Server(ThreadingHTTPServer):
    request_queue_size = 512


def chunk(delta, index=0, **fields):
    return {"id": "c-1", "model": "stand-in-2", "created": 1, "choices": [{"index": index, "delta": delta, **fields}]}


def cut(text, size):
    return [text[at : at + size] for at in range(0, len(text), size)]


def streamed(text, size=4):
    return [*(chunk({"content": piece}) for piece in cut(text, size)), chunk({}, finish_reason="stop")]


@contextmanager
def proxying(folder, *options):
    """A client of the service. Set its `script` to a function that is given the handler of the model's request, and
    returns a completion, a status with a body, or chunks. `asked` has the headers and the body of the last request."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            client.asked = self.headers, self.body
            reply = client.script(self)
            status, reply = reply if isinstance(reply, tuple) else (200, reply)
            is_whole = isinstance(reply, dict)
            self.send_response(status)
            self.send_header("Content-Type", "application/json" if is_whole else "text/event-stream")
            self.send_header("Retry-After", "7")
            self.end_headers()
            for each in [reply] if is_whole else reply:
                written = json.dumps(each, ensure_ascii=False)
                self.wfile.write((written if is_whole else f"data: {written}\r\n\r\n").encode())

        def log_message(self, *_):
            pass

    with _Server(("127.0.0.1", 0), Handler) as model:
        threading.Thread(target=model.serve_forever, daemon=True).start()
        llm = {"URL": f"http://127.0.0.1:{model.server_port}/v1", "MODEL": "stand-in", "KEY": KEY}
        try:
            with ExitStack() as running:
                with patch.dict(os.environ, {f"CITEGROUND_LLM_{name}": value for name, value in llm.items()}):
                    client = running.enter_context(serving(folder, *options))
                yield client
        finally:
            model.shutdown()
