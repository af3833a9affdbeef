"""Keep the file of responses, which also records what is left to ask, open to one run at a time."""

import json
import os
import shlex
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import IO, Any

from citeground.documents.tables.reading import JSON_LINES
from citeground.evaluation.collecting.questions import Question
from citeground.evaluation.collecting.system import System
from citeground.llm.conversation import Answer
from citeground.model.errors import CitegroundError
from citeground.model.extras import require
from citeground.model.files import private

FORMAT_VERSION = 1
# Every row opens with this, so that even half of one is known for ours.
_OPENING = b'{"citeground": '
_SHAPE = {"system": str, "id": str, "query": str, "response": str, "model": str, "settings": dict}

Row = dict[str, Any]


class Ledger:
    """Safe to share between threads. Nothing in the file changes before `mend` or `add`."""

    def __init__(self, path: Path, file: IO[bytes]) -> None:
        self.path, self._file = path, file
        self._lock = threading.Lock()
        self.rows: dict[tuple[str, str], Row] = {}
        """By system and question."""
        self._end, self._lacks_a_line_end = 0, False
        file.seek(0)
        for number, line in enumerate(file, 1):
            if line.strip() and (row := self._row(line, number)):
                self.rows[row["system"], row["id"]] = row
            elif line.strip():
                break
            self._end, self._lacks_a_line_end = self._end + len(line), not line.endswith(b"\n")

    def _row(self, line: bytes, number: int) -> Row | None:
        """None for a last line that a crash cut short."""
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            # After a power cut, a file can end in zeros.
            start = line.rstrip(b"\0")[: len(_OPENING)]
            if not line.endswith(b"\n") and _OPENING.startswith(start) and (start or self.rows):
                return None
            row = None
        version = row.get("citeground") if isinstance(row, dict) else None
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise CitegroundError(f"{self.path}: has format {version}, from a newer citeground; upgrade to add to it")
        if version == FORMAT_VERSION and all(isinstance(row.get(name), kind) for name, kind in _SHAPE.items()):
            return dict(row)
        advice = "mend or remove that line, or name another file" if self.rows else "name a new file"
        raise CitegroundError(f"{self.path}, line {number}: was not written by `eval run`; {advice}")

    def refuse_a_mixture(self, systems: Sequence[System], questions: Sequence[Question]) -> None:
        settings = {system.name: system.settings for system in systems}
        by_id = {question.id: question for question in questions}
        for (name, number), row in self.rows.items():
            for setting, value in settings.get(name, {}).items():
                if (held := row["settings"].get(setting)) != value:
                    was = "another system prompt" if setting == "system_prompt" else f"{setting} {json.dumps(held)}"
                    raise CitegroundError(
                        f'{self.path}: "{name}" was asked with {was}; ask it so again, or give another --system name'
                    )
            question = by_id.get(number)
            if question and (row["query"] != question.query or (question.day and row.get("date") != str(question.day))):
                raise CitegroundError(
                    f"{self.path}: has another question or date under the id {number:.40}; "
                    "give yours a new id, or name another file"
                )
        # Many local servers give their model the same name. Rows of earlier releases do not say which one answered.
        latest = {name: row.get("server") for (name, _), row in self.rows.items()}
        for system in systems:
            if not system.is_named and latest.get(system.name) not in (None, system.server):
                raise CitegroundError(
                    f'{self.path}: "{system.name}" was asked at another address; give this one its own --system name, '
                    f"or --system {shlex.quote(system.name)} if the server has only moved"
                )

    def add(self, system: System, question: Question, answer: Answer) -> None:
        row = {
            "citeground": FORMAT_VERSION,
            "system": system.name,
            "id": question.id,
            "domain": question.domain,
            "date": str(question.day or date.today()),
            "query": question.query,
            "response": answer.text,
            "model": answer.model,
            "temperature": answer.temperature,
            "finish_reason": answer.finish_reason,
            "settings": system.settings,
            "server": system.server,
        }
        # A model can be cut off in the middle of a character.
        line = json.dumps(row, ensure_ascii=False).encode(errors="replace") + b"\n"
        with self._lock, as_unwritable(self.path):
            if self._file.closed:
                return
            line = b"\n" * self._lacks_a_line_end + line
            self._file.truncate(self._end)
            self._file.write(line)
            self._file.flush()
            os.fsync(self._file.fileno())
            self._end, self._lacks_a_line_end = self._end + len(line), False
            self.rows[system.name, question.id] = row

    def mend(self) -> None:
        """Drop a torn last line."""
        with self._lock, as_unwritable(self.path):
            if os.fstat(self._file.fileno()).st_size > self._end:
                self._file.truncate(self._end)

    def close(self) -> None:
        with self._lock, suppress(OSError):  # `add` has already said that the disk is full.
            self._file.close()


@contextmanager
def as_unwritable(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CitegroundError(f"{path}: cannot be written ({error.strerror})") from error


@contextmanager
def open_ledger(path: Path) -> Iterator[Ledger]:
    """A new file that gets no row is not left behind."""
    require("llm", "collecting responses", "filelock")
    import filelock

    if path.suffix.lower() not in JSON_LINES:
        raise CitegroundError(f"{path}: responses are written as JSON Lines; name it so, as in responses.jsonl")
    with ExitStack() as held:
        with as_unwritable(path):
            real = Path(os.path.realpath(path))
            if not real.parent.is_dir() or (real.exists() and not real.is_file()):
                raise CitegroundError(f"{path}: is not a file in a folder that exists; name another")
            try:
                held.enter_context(filelock.FileLock(real.with_name(f".{real.name}.lock"), timeout=0))
            except filelock.Timeout as error:
                raise CitegroundError(f"{path}: another run is writing to it; wait, or name another file") from error
            if not real.exists():
                held.callback(_remove_if_empty, real)
            ledger = Ledger(path, held.enter_context(open(real, "a+b", opener=private)))
            held.callback(ledger.close)
        yield ledger


def _remove_if_empty(path: Path) -> None:
    with suppress(OSError):
        if not path.stat().st_size:
            path.unlink()
