"""Ask a chat model, whoever serves it."""

import logging
from collections.abc import Sequence

from citeground.corpus.sources.outages import CircuitBreaker
from citeground.llm.bedrock import Bedrock
from citeground.llm.compatible import Compatible
from citeground.llm.conversation import FILTERED, TRIAL, TRUNCATED, Answer, Backend, Message
from citeground.llm.endpoint import BEDROCK, Endpoint, configured_endpoint
from citeground.llm.failures import BadQuestion, LlmError, Refused, Rejected, Unavailable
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
        self._accepted_temperatures: set[float | None] = set()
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
        offered = temperature if self._takes_a_temperature else None
        try:
            return self._send_with(messages, offered, max_tokens)
        except Rejected as error:
            if offered in self._accepted_temperatures:
                raise
            is_named = offered is not None and error.parameter == "temperature"
            if not is_named and self._temperature_accepted(messages, offered, max_tokens) == offered:
                raise
        # Reasoning models take no temperature.
        self._takes_a_temperature = False
        return self._send(messages, temperature, max_tokens)

    def _send_with(self, messages: Sequence[Message], temperature: float | None, max_tokens: int | None) -> Answer:
        answer = self._backend.send(messages, temperature, max_tokens)
        self._accepted_temperatures.add(temperature)
        return answer

    def _temperature_accepted(
        self, messages: Sequence[Message], offered: float | None, max_tokens: int | None
    ) -> float | None:
        """Ask a question that cannot be at fault, with the temperature and then without it.

        Many services give the same status for a long question, an unknown model, a bad key and an unwanted option.
        """
        trial = [Message(message.role, TRIAL) for message in messages]
        for temperature in dict.fromkeys((offered, None)):
            try:
                self._send_with(trial, temperature, max_tokens)
            except Rejected as error:
                said = error.said
            else:
                return temperature
        raise Refused(f"the LLM refuses every question to this model: {said}")
