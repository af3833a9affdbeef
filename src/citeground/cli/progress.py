"""Show a long job on standard error, and count what it leaves out."""

import sys
from contextlib import ExitStack
from typing import Any, Self

import click

from citeground.cli.files import FLAGGED, complain

BYTES_WORTH_LOGGING = 50_000_000
"""Below this, a job is over before anyone would wonder."""
_STEPS_IN_A_LOG = 10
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
        self._stage.close()

    def begin(self, label: str, total: int) -> None:
        self._stage.close()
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
