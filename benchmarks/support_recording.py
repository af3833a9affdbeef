"""A chat endpoint on loopback that writes each distinct request to a folder, and replays the answers found there.

`requests/07.txt` is answered by `answers/07.txt`. A request is known by its whole text, so an answer is never
replayed to a question that has since changed.
"""

import json
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from unittest.mock import patch

from citeground import settings

_NO_ANSWER = '{"assertions": [{"finding": "unsure"}]}'


class Recording:
    def __init__(self, folder: Path) -> None:
        self._requests, self._answers = folder / "requests", folder / "answers"
        for each in (self._requests, self._answers):
            each.mkdir(parents=True, exist_ok=True)
        self._names = {path.read_bytes().decode(): path.name for path in self._requests.glob("*.txt")}
        self._turn = threading.Lock()
        self.sizes: dict[str, int] = {}
        """The characters of each request of this run, by its file's name."""
        self.unanswered: set[str] = set()

    def answer(self, messages: list[dict[str, str]]) -> str:
        request = "\n".join(f"=== {each['role']} ===\n{each['content']}\n" for each in messages)
        with self._turn:
            if request not in self._names:
                number = max((int(Path(name).stem) for name in self._names.values()), default=0) + 1
                self._names[request] = f"{number:02}.txt"
                (self._requests / self._names[request]).write_bytes(request.encode())
            name = self._names[request]
            self.sizes[name] = len(request)
            path = self._answers / name
            if path.exists() and (answer := path.read_text(encoding="utf-8").strip()):
                return answer
            self.unanswered.add(name)
            return _NO_ANSWER


@contextmanager
def as_the_llm(recording: Recording) -> Iterator[None]:
    """Meanwhile, the settings name this recording as the LLM."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            message = {"role": "assistant", "content": recording.answer(asked["messages"])}
            body = json.dumps({"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        try:
            with patch.dict(os.environ, {settings.LLM_URL: url, settings.LLM_MODEL: "recorded", settings.LLM_KEY: ""}):
                yield
        finally:
            server.shutdown()
