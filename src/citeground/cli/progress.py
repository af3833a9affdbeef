"""Show a long job on standard error, and count what it leaves out."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Self

import click

from citeground.cli.output import FLAGGED, complain
from citeground.model.progress import listened_to

BYTES_WORTH_LOGGING = 50_000_000
"""Below this, a job is over before anyone would wonder."""
_STEPS_IN_A_LOG = 10
_SECONDS_WORTH_A_BAR = 1
# A dump in the wrong form can have millions.
_MOST_SHOWN, _MOST_KEPT = 50, 10_000


class Watcher:
    """The `Progress` of a command: a bar on a terminal, and a line for each tenth in a log."""

    def __init__(self, is_quiet: bool = False) -> None:
        self.rejected = 0
        self._rejects: list[dict[str, str]] = []
        self._is_quiet = is_quiet
        self._stage = ExitStack()
        self._bar: Any = None
        self._label, self._total, self._done = "", 0, 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._stage.close()

    def begin(self, label: str, total: int) -> None:
        self.close()
        self._label, self._total, self._done, self._bar = label, total, 0, None
        if total and sys.stderr.isatty():
            self._bar = self._stage.enter_context(click.progressbar(length=total, label=label, file=sys.stderr))

    def advance(self, steps: int) -> None:
        before, self._done = self._done, min(self._done + steps, self._total)
        if self._bar:
            self._bar.update(self._done - before)
        elif self._total and not self._is_quiet:
            was, now = (done * _STEPS_IN_A_LOG // self._total for done in (before, self._done))
            if now > was:
                complain(f"{self._label}: {100 * self._done // self._total}%")

    def reject(self, place: str, cause: str) -> None:
        self.rejected += 1
        if self.rejected <= _MOST_KEPT:
            self._rejects.append({"place": place, "cause": cause})
        if self.rejected <= _MOST_SHOWN:
            complain(f"{place}: {cause}")
        elif self.rejected == _MOST_SHOWN + 1:
            complain(f"further rejects are only counted; --format json lists the first {_MOST_KEPT:,}")

    @property
    def outcome(self) -> dict[str, object]:
        return {"rejected": self.rejected, "rejects": self._rejects}

    @property
    def exit_status(self) -> int:
        return FLAGGED if self.rejected else 0


@contextmanager
def showing_slow_stages() -> Iterator[None]:
    """A check is mostly over at once. On a terminal, a stage that drags on, as a scan's does, gets a bar."""
    began, shown = 0.0, 0

    def listen(stage: str, done: int, total: int) -> None:
        nonlocal began, shown
        if not done:
            began, shown = time.monotonic(), 0
        elif shown or (done < total and time.monotonic() - began > _SECONDS_WORTH_A_BAR):
            if not shown:
                watcher.begin(stage.lower()[0] + stage[1:], total)
            watcher.advance(done - shown)
            shown = done
            if done == total:
                watcher.close()

    with Watcher(is_quiet=True) as watcher, listened_to(listen):
        yield
