"""Count a day's bytes against the Rada's daily limit."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from citeground.model.errors import CorpusError, SourceError
from citeground.model.files import make_folder, replacing

# The Rada allows an address 200 MB a day. The rest is left for look-ups.
DAILY_BYTES = 180_000_000


class VolumeSpent(SourceError):
    """No more may be fetched today."""


class DailyVolume:
    """With a `ledger`, the count is shared with the other runs of that day."""

    def __init__(self, ledger: Path | None = None) -> None:
        self._ledger = ledger
        self._day, self._unsaved = date.today(), 0

    def _spent(self) -> int:
        if self._day != date.today():
            self._day, self._unsaved = date.today(), 0
        with suppress(OSError, ValueError):
            day, saved = self._ledger.read_text(encoding="ascii").split() if self._ledger else ("", "")
            if day == self._day.isoformat():
                return int(saved) + self._unsaved
        return self._unsaved

    def spend(self, size: int) -> None:
        self._unsaved += size

    def reserve(self, size: int) -> None:
        """Count a download before it starts, so that it counts even if the run is killed."""
        total = self._spent() + size
        if total > DAILY_BYTES:
            raise VolumeSpent("Verkhovna Rada: its daily volume is spent; what came is kept, so run again tomorrow")
        self._unsaved += size
        if self._ledger:
            try:
                make_folder(self._ledger.parent)
                with replacing(self._ledger) as file:
                    file.write(f"{self._day} {total}\n".encode())
            except OSError as error:
                raise CorpusError(f"{self._ledger}: cannot be written ({error.strerror})") from error
            self._unsaved = 0
