"""The errors that a user can mend. Each message is one line that names the cause."""

import os


class CitegroundError(Exception):
    """Base of every error that citeground raises on purpose."""


class DocumentError(CitegroundError):
    """A file could not be turned into text."""

    def __init__(self, source: str, cause: str) -> None:
        super().__init__(source, cause)
        self.source = source
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}"


class CorpusError(CitegroundError):
    """A corpus could not be opened, read or written, or a file could not be imported into it."""


class SourceError(CitegroundError):
    """A publisher gave no usable answer."""


class ForumError(CitegroundError):
    """A forum's name means no court, or several."""


class TableError(CitegroundError):
    """A file of rows could not be read at all."""


class GraphError(CitegroundError):
    """A citation graph could not be opened, read or written."""


class SettingsError(CitegroundError):
    """A policy, or another file of settings, could not be read."""


class DatabaseError(CitegroundError):
    """The service's database could not be opened, read or written."""


class Missing(CitegroundError):
    """It does not exist, or is not this user's to see. The message does not say which."""


class Forbidden(CitegroundError):
    """The user's role does not allow it."""


class Conflict(CitegroundError):
    """It cannot be done as things now stand, as when another person has changed them."""


class Throttled(CitegroundError):
    """There have been too many tries."""


class DiskError(CitegroundError):
    """A disk that the service writes to is full, or out of reach."""


class Unfinished(CitegroundError):
    """The service failed at a piece of work, through no fault of the request."""


OUTAGES = CorpusError, DatabaseError, DiskError, GraphError, Unfinished
"""Their messages are for the operator. They name the service's own files, and never quote a client."""


def for_a_log(error: BaseException) -> str:
    """Any other message may quote a client's words or a secret, so only the error's type is given."""
    if isinstance(error, OUTAGES):
        return str(error)
    cause = os.strerror(error.errno) if isinstance(error, OSError) and isinstance(error.errno, int) else None
    return f"{type(error).__name__} ({cause})" if cause else type(error).__name__
