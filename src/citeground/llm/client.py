"""Ask a chat model, whoever serves it."""

import logging
from collections.abc import Sequence

from citeground.corpus.sources.outages import CircuitBreaker
from citeground.llm.bedrock import Bedrock
from citeground.llm.compatible import Compatible
from citeground.llm.conversation import FILTERED, TRUNCATED, Answer, Backend, Message
from citeground.llm.endpoint import BEDROCK, Endpoint, configured_endpoint
from citeground.llm.failures import BadQuestion, LlmError, Refused, Unavailable
from citeground.llm.retrying import Patience, Retrier
from citeground.model.extras import require

_log = logging.getLogger("citeground")

_EMPTY = "the LLM gave an empty answer"


class Chat:
    """By default, the model that the environment names. Safe to share between threads."""

    def __init__(self, endpoint: Endpoint | None = None, patience: Patience | None = None) -> None:
        require("llm", "an LLM", "openai")
        self.endpoint = endpoint = endpoint or configured_endpoint()
        self._backend: Backend = Bedrock(endpoint) if endpoint.url == BEDROCK else Compatible(endpoint)
        self._retrier = Retrier(patience or Patience())
        self._takes_a_temperature = True
        self._breaker = CircuitBreaker(LlmError)

    def complete(self, messages: Sequence[Message], *, temperature: float = 0, max_tokens: int | None = None) -> Answer:
        """The next turn. Its text is empty only where the token limit or a filter cut off all of it.

        Raises `BadQuestion`, `Refused`, or `Unavailable` once its patience is spent.
        """
        answer = self._retrier.until_answered(lambda: self._send(messages, temperature, max_tokens))
        if not answer.text.strip() and answer.finish_reason not in (TRUNCATED, FILTERED):
            raise BadQuestion(_EMPTY)
        return answer

    def ask(self, instructions: str, question: str) -> str:
        """For a caller that can do without: after the endpoint fails, this fails at once for a while."""
        self._breaker.raise_if_tripped()
        try:
            text = self.complete([Message("system", instructions), Message("user", question)]).text
        except (Refused, Unavailable) as error:
            self._breaker.trip(str(error))
            _log.warning("%s", error)
            raise
        if not text.strip():
            raise BadQuestion(_EMPTY)
        return text

    def stop(self) -> None:
        """Send nothing more, even for the threads that are waiting to try again."""
        self._retrier.stop()

    def _send(self, messages: Sequence[Message], temperature: float, max_tokens: int | None) -> Answer:
        if not self._takes_a_temperature:
            return self._backend.send(messages, None, max_tokens)
        try:
            return self._backend.send(messages, temperature, max_tokens)
        except BadQuestion as error:
            if "temperature" not in str(error):
                raise
        # Reasoning models take none. A refusal may also merely repeat a question that has the word in it.
        answer = self._backend.send(messages, None, max_tokens)
        self._takes_a_temperature = False
        return answer
