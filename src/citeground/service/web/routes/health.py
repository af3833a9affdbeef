"""`/healthz` and `/metrics`, which need no key."""

import os
import shutil
import tempfile
from pathlib import Path

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST

from citeground.documents.limits import MEGABYTE
from citeground.model.errors import DiskError
from citeground.service.database.tables.monitoring import incidents
from citeground.service.monitoring.incidents import Kind, Origin, incident
from citeground.service.web.problems import PROBLEMS
from citeground.service.web.service import Service, Serving

router = APIRouter()

# More than a guarded answer writes. A disk that has refused that may still have room for one page.
_TRIAL_BYTES = 32_000


@router.get("/healthz", responses={503: PROBLEMS[503]})
def healthz(service: Serving) -> dict[str, str]:
    """Whether the corpus can be read, the database can be written, and the disks have room."""
    for folder in _folders_written_to(service):
        _refuse_if_full(folder)
    trial = incident(Origin.CHECKER, Kind.OTHER, os.urandom(_TRIAL_BYTES // 2).hex())
    with service.checker.engine.snapshot(), service.database.counting() as connection:
        connection.execute(incidents.insert(), trial)
        connection.execute(incidents.delete().where(incidents.c.id == trial["id"]))
    return {"status": "ok"}


@router.get("/metrics", response_class=PlainTextResponse)
def metrics(service: Serving) -> Response:
    """For Prometheus, summed over the workers."""
    return Response(service.metrics.written(), media_type=CONTENT_TYPE_LATEST)


def _folders_written_to(service: Service) -> set[Path]:
    """A page's upload passes through the temporary one."""
    files = [service.settings.events, None if "://" in service.database.name else service.database.name]
    corpus = service.checker.engine.folder.path
    folders = {Path(tempfile.gettempdir()), *(Path(file).resolve().parent for file in files if file)}
    return folders | {corpus} if service.settings.online and corpus.is_dir() else folders


def _refuse_if_full(folder: Path) -> None:
    try:
        usage = shutil.disk_usage(folder)
    except OSError as error:
        raise DiskError(f"{folder}: cannot be used ({error.strerror})") from error
    # /dev, where /dev/null is, has no size.
    if usage.total and usage.free < MEGABYTE:
        raise DiskError(f"{folder}: its disk is full")
