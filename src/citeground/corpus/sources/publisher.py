"""Talk to a publisher's server, politely."""

import logging
import threading
import weakref
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

import httpx

from citeground import settings
from citeground.corpus.sources.outages import CircuitBreaker, Clock
from citeground.model.errors import CitegroundError, SourceError
from citeground.model.facts import Fact
from citeground.model.source import Answer

_log = logging.getLogger("citeground")

_TRIES = 3
_LARGEST_ANSWER = 200_000_000
_WORTH_MENTIONING = 3


class Quota:
    """At most `most` of something in any `seconds`."""

    def __init__(self, most: int, seconds: float) -> None:
        self._seconds = seconds
        self._spent: deque[float] = deque(maxlen=most)

    def free_at(self) -> float:
        return self._spent[0] + self._seconds if len(self._spent) == self._spent.maxlen else 0.0

    def spend(self, at: float, count: int = 1) -> None:
        self._spent.extend([at] * count)


def _keep_encrypted(request: httpx.Request) -> None:
    """Cellar redirects to http:// addresses that it also serves over TLS."""
    request.url = request.url.copy_with(scheme="https")


class Publisher:
    """One server, whose address is the setting of that name. Every failure is a `SourceError` in a user's words.

    `longer_quotas` are its limits over longer times than that of `quota`.
    `wait_of` reads from a 429 answer how many seconds to wait, where `Retry-After` does not say.
    `absent` has the statuses by which it says that it has no such thing.
    """

    def __init__(
        self,
        title: str,
        setting: str,
        *,
        quota: Quota,
        longer_quotas: Collection[Quota] = (),
        headers: Mapping[str, str] | None = None,
        refusal: str = "it refused the request",
        wait_of: Callable[[httpx.Response], float | None] = lambda _: None,
        absent: Collection[int] = (httpx.codes.NOT_FOUND,),
    ) -> None:
        self.title, self.url = title, settings.publisher_url(setting)
        self._quotas = quota, *longer_quotas
        self._refusal, self._wait_of, self._absent = refusal, wait_of, absent
        self._headers = {"User-Agent": f"citeground/{version('citeground')}", **(headers or {})}
        self._timeout, self._full_patience = settings.timeout(), settings.patience()
        self._patience = self._full_patience
        self._lock = threading.Lock()
        self._client: httpx.Client | None = None
        self._not_before = 0.0
        self._breaker = CircuitBreaker(SourceError)

    def renew_patience(self, seconds: float | None = None) -> None:
        """Start a run, which may wait this long in all; by default, as long as the settings allow."""
        self._patience = self._full_patience if seconds is None else seconds

    def get(self, path: str, **options: Any) -> httpx.Response | None:
        """The whole answer, or None if it has no such thing. The options are httpx's."""
        return self.request("GET", path, **options)

    def request(self, method: str, path: str, **options: Any) -> httpx.Response | None:
        with self.stream(method, path, **options) as response:
            if response is None:
                return None
            body = bytearray()
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > _LARGEST_ANSWER:
                    raise SourceError(f"{self.title}: its answer is over {_LARGEST_ANSWER // 10**6} MB")
            headers = [(name, value) for name, value in response.headers.items() if name != "content-encoding"]
            return httpx.Response(response.status_code, headers=headers, content=bytes(body), request=response.request)

    @contextmanager
    def stream(self, method: str, path: str, **options: Any) -> Iterator[httpx.Response | None]:
        try:
            response = self._send(method, path, options)
            try:
                yield None if response.status_code in self._absent else response
            finally:
                response.close()
        except httpx.TimeoutException as error:
            raise self._out_of_reach(f"no answer within {self._timeout:g} s") from error
        except httpx.ConnectError as error:
            raise self._out_of_reach(f"it cannot be reached ({error})") from error
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise SourceError(f"{self.title}: the connection failed ({error})") from error

    def _send(self, method: str, path: str, options: Mapping[str, Any]) -> httpx.Response:
        for attempt in range(1, _TRIES + 1):
            client = self._take_turn()
            response = client.send(client.build_request(method, self.url + path, **options), stream=True)
            status = response.status_code
            if response.is_success or status in self._absent:
                return response
            response.read()
            if status in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
                raise self._out_of_reach(f"{self._refusal} (HTTP {status})")
            if status == httpx.codes.TOO_MANY_REQUESTS:
                after = response.headers.get("Retry-After", "")
                wait = self._wait_of(response) or (float(after) if after.isdecimal() else 60)
                self._not_before = max(self._not_before, Clock.now() + wait)
            elif not response.is_server_error:
                break
            elif attempt < _TRIES:
                Clock.sleep(attempt)
        raise SourceError(f"{self.title}: it answered HTTP {status}")

    def _take_turn(self) -> httpx.Client:
        with self._lock:
            self._breaker.raise_if_tripped()
            self.wait_until(max(self._not_before, *(quota.free_at() for quota in self._quotas)))
            for quota in self._quotas:
                quota.spend(Clock.now())
            if not self._client:
                self._client = self._new_client()
                if self.url.startswith("https:"):
                    self._client.event_hooks = {"request": [_keep_encrypted]}
                weakref.finalize(self, self._client.close)
            return self._client

    def _new_client(self) -> httpx.Client:
        try:
            return httpx.Client(headers=self._headers, timeout=self._timeout, follow_redirects=True)
        except OSError as error:
            cause = f"no certificates can be read from SSL_CERT_FILE or SSL_CERT_DIR ({error.strerror})"
            raise self._out_of_reach(cause) from error
        except (ValueError, ImportError, httpx.InvalidURL) as error:
            # The error's own words can hold the proxy's password.
            raise self._out_of_reach("HTTPS_PROXY, HTTP_PROXY or ALL_PROXY is not an HTTP proxy's address") from error

    def wait_until(self, moment: float) -> None:
        wait = moment - Clock.now()
        if wait < _WORTH_MENTIONING:
            Clock.sleep(max(wait, 0))
            return
        if wait > self._patience:
            minutes = -(-wait // 60)
            raise SourceError(f"{self.title}: its quota is spent; run again in {minutes:.0f} min")
        _log.info("waiting %.0f s, to keep within the limits of %s", wait, self.title)
        self._patience -= wait
        Clock.sleep(wait)

    def _out_of_reach(self, why: str) -> SourceError:
        cause = f"{self.title}: {why}"
        self._breaker.trip(cause)
        return SourceError(cause)

    def answer(self, question: str, read: Callable[[str], list[Fact]]) -> Answer:
        """What `read` finds, or its failure, which is that of this question alone."""
        try:
            return Answer(question, read(question))
        except CitegroundError as error:
            return Answer(question, failure=str(error))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            _log.debug("%s: unreadable answer", self.title, exc_info=True)
            return Answer(question, failure=f"{self.title}: its answer is not in the form expected")

    def answers(self, questions: Iterable[str], read: Callable[[str], list[Fact]]) -> Iterator[Answer]:
        """One run, in which the questions are asked in turn."""
        self.renew_patience()
        return (self.answer(question, read) for question in questions)
