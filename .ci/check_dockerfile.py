"""Run the Dockerfile's steps without Docker, and check a citation through the service that they start.

The steps run as root on this machine, with the image's two folders in a temporary one. The base image and the change
of user are not tried.
"""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

_CHECKOUT = Path(__file__).resolve().parent.parent
_SECONDS_TO_START = 180


@dataclass
class Image:
    root: Path
    folder: Path = Path()
    settings: dict[str, str] = field(default_factory=os.environ.copy)
    commands: dict[str, list[str]] = field(default_factory=dict)

    def do(self, instruction: str, rest: str) -> None:
        match instruction:
            case "ARG":
                name, path = rest.split("=/")
                self.settings[name] = str(self.root / path)
            case "ENV":
                self.settings |= dict(pair.split("=", 1) for pair in self._words(rest))
            case "WORKDIR":
                self.folder /= self._words(rest)[0]
                self.folder.mkdir(parents=True, exist_ok=True)
            case "COPY":
                *sources, target = self._words(rest)
                (self.folder / target).mkdir(parents=True, exist_ok=True)
                for source in (_CHECKOUT / name for name in sources):
                    if source.is_dir():
                        shutil.copytree(source, self.folder / target, dirs_exist_ok=True)
                    else:
                        shutil.copy(source, self.folder / target)
            case "RUN":
                self.run(["/bin/sh", "-c", re.sub(r"^--mount=\S+", "", rest)]).check_returncode()
            case "ENTRYPOINT" | "CMD" | "HEALTHCHECK":
                self.commands[instruction] = json.loads(rest[rest.index("[") :])
            case "FROM" | "VOLUME" | "USER" | "EXPOSE":
                pass
            case _:
                raise SystemExit(f"{instruction} cannot be tried without Docker")

    def run(self, command: list[str], errors: int | None = None) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command, cwd=self.folder, env=self.settings, stdout=subprocess.PIPE, stderr=errors, text=True
        )

    def _words(self, text: str) -> list[str]:
        return [Template(word).substitute(self.settings) for word in shlex.split(text)]


def _instructions() -> Iterator[tuple[str, str]]:
    for line in (_CHECKOUT / "Dockerfile").read_text(encoding="utf-8").replace("\\\n", " ").splitlines():
        if line and not line.startswith("#"):
            instruction, _, rest = line.partition(" ")
            yield instruction, rest.strip()


def _verdict_of_a_false_citation(image: Image) -> str:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    program, serve, is_healthy = (
        [word.replace("0.0.0.0", "127.0.0.1").replace("8000", port) for word in image.commands[name]]
        for name in ("ENTRYPOINT", "CMD", "HEALTHCHECK")
    )
    with subprocess.Popen([*program, *serve], cwd=image.folder, env=image.settings) as service:
        try:
            deadline = time.monotonic() + _SECONDS_TO_START
            while image.run(is_healthy, subprocess.DEVNULL).returncode:
                if service.poll() is not None or time.monotonic() > deadline:
                    raise SystemExit("the service did not become healthy")
                time.sleep(2)
            key = image.run([*program, "keys", "create", "ci"]).stdout.strip()
            request = Request(
                f"http://127.0.0.1:{port}/v1/check",
                json.dumps({"text": "See Smith v. Jones, 347 U.S. 483 (1954)."}).encode(),
                {"Authorization": f"Bearer {key}", "Content-Type": "application/json"},
            )
            with build_opener(ProxyHandler({})).open(request, timeout=60) as reply:
                return str(json.load(reply)["documents"][0]["citations"][0]["verdict"])
        finally:
            service.terminate()


if __name__ == "__main__":
    with TemporaryDirectory() as root:
        image = Image(Path(root))
        for step in _instructions():
            image.do(*step)
        if (verdict := _verdict_of_a_false_citation(image)) != "wrong":
            raise SystemExit(f"a false citation came out {verdict}")
    print("the Dockerfile's steps give a working service")
