"""The log of the service and of the MCP server. It holds no secret and no client's words.

An error's message can quote whatever caused it, and a library logs URLs and bodies, so only what is known to be safe
is written: of an error, its type and its place; of another library's warning, its place.
"""

import logging
import sys
import threading
import traceback
from copy import copy

from citeground.llm.failures import Refused, Unavailable
from citeground.model.errors import SettingsError, for_a_log

REQUESTS = "citeground.requests"
_TRUSTED = ("citeground", "uvicorn.error")


class _Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record = copy(record)
        if not _is_trusted(record):
            record.msg, record.args = "%s reported a problem, at %s:%d", (record.name, record.pathname, record.lineno)
        elif isinstance(record.args, tuple):
            record.args = tuple(map(_safe, record.args))
        error = record.exc_info[1] if record.exc_info else None
        return "\n".join([f"{record.levelname}: {record.getMessage().rstrip()}", *_traceback(error)])


def _is_trusted(record: logging.LogRecord) -> bool:
    return record.name.startswith(_TRUSTED)


def _safe(value: object) -> object:
    """Why a model cannot be asked at all is for the operator to mend. Why it refused one question may quote that."""
    if isinstance(value, BaseException) and not isinstance(value, Refused | Unavailable | SettingsError):
        return for_a_log(value)
    return value


def _traceback(error: BaseException | None, depth: int = 5) -> list[str]:
    """That of its cause comes first."""
    if error is None or not depth:
        return []
    causes = error.exceptions if isinstance(error, BaseExceptionGroup) else [error.__cause__ or error.__context__]
    frames = (frame.rstrip() for frame in traceback.format_tb(error.__traceback__))
    earlier = (line for cause in causes for line in _traceback(cause, depth - 1))
    return [*earlier, "Traceback (most recent call last):", *frames, for_a_log(error)]


def keep_logs_discreet() -> None:
    """From now on, in this process. Requests go to standard output, and all else to standard error."""
    for name, stream in ("", sys.stderr), (REQUESTS, sys.stdout):
        handler = logging.StreamHandler(stream)
        handler.setFormatter(_Discreet())
        # OPENAI_LOG and its like turn a library's own level down, which a level on the root would not undo.
        handler.addFilter(lambda record: _is_trusted(record) or record.levelno >= logging.WARNING)
        logging.getLogger(name).handlers = [handler]
    logging.getLogger(REQUESTS).propagate = False
    for name in _TRUSTED:
        logging.getLogger(name).handlers = []
        logging.getLogger(name).setLevel(logging.INFO)
    logging.captureWarnings(True)
    # A line that cannot be written would be printed instead, with its arguments.
    logging.raiseExceptions = False
    log = logging.getLogger("citeground")
    threading.excepthook = lambda failure: log.error("a thread failed", exc_info=failure.exc_value)
