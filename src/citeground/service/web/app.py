"""Put the service together."""

import gc
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Security
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from citeground.service.web.admission import Admission
from citeground.service.web.logs import keep_logs_discreet
from citeground.service.web.metrics import Measuring
from citeground.service.web.pages import add_pages
from citeground.service.web.pages.rendering import problem_page
from citeground.service.web.problems import PROBLEMS, explain_errors
from citeground.service.web.routes import answers, completions, courtlistener, documents, health, memos, monitoring
from citeground.service.web.service import Service
from citeground.service.web.settings import SETTINGS, Settings

# This tells OpenAPI of the key. `Admission` is what demands it.
_KEY = Security(HTTPBearer(auto_error=False, description="A key from `citeground keys create`."))
# Python's own 700 is less than one check makes, so each check's objects would be gone through while still in use.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


def create_app(service: Service) -> FastAPI:
    relay = completions.configured_relay()

    @asynccontextmanager
    async def in_the_background(_app: FastAPI) -> AsyncIterator[None]:
        service.workers.start()
        service.watch.start()
        yield
        service.watch.stop()
        service.workers.stop()
        service.lanes.stop()
        if relay:
            await relay.close()

    app = FastAPI(
        title="citeground",
        summary="Catches hallucinated legal citations in briefs and LLM answers.",
        version=version("citeground"),
        # FastAPI's own pages load their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        lifespan=in_the_background,
    )
    app.state.service, app.state.relay, largest = service, relay, service.settings.largest_body
    keyed = [group.router for group in (documents, answers, completions, memos, monitoring, courtlistener)]
    for router in keyed:
        app.include_router(router, dependencies=[_KEY], responses=PROBLEMS)
    app.include_router(health.router)
    add_pages(app)
    explain_errors(app, largest, problem_page)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=largest)
    app.add_middleware(Admission, database=service.database, largest_body=largest)
    paths = [route.path for router in keyed for route in router.routes if isinstance(route, APIRoute)]
    app.add_middleware(Measuring, metrics=service.metrics, routes=paths)
    return app


def for_a_worker() -> FastAPI:
    keep_logs_discreet()
    app = create_app(Service(Settings.read(os.environ[SETTINGS])))
    # What is loaded by now lasts as long as the worker, so the collector need never go through it again.
    gc.collect()
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    return app
