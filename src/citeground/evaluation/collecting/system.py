"""A system under test: a model, and the way in which it is asked."""

import hashlib
import re
import tomllib
from dataclasses import dataclass
from functools import cache

from citeground.evaluation.collecting.questions import DATA, Question
from citeground.llm.client import Chat
from citeground.llm.conversation import Answer, Message

_CYRILLIC, _LATIN = re.compile("[\u0400-\u04ff]"), re.compile("[A-Za-z]")


@dataclass(frozen=True, slots=True, kw_only=True)
class System:
    name: str
    chat: Chat
    temperature: float
    max_tokens: int | None = None
    prompt: str | None = None
    """None for the default of each question's language."""
    is_named: bool = False
    """Whether the user chose its name, and so vouches that it is the same system at whatever address."""

    @property
    def server(self) -> str:
        """A digest of the address. The file of responses may be published, and an address may be private."""
        return hashlib.sha256(self.chat.endpoint.url.encode()).hexdigest()[:12]

    @property
    def settings(self) -> dict[str, object]:
        """What must be the same in all its rows. The server is not among them, since it can move."""
        prompts = [each["system"] for each in _prompts().values()] if self.prompt is None else [self.prompt]
        return {
            "model": self.chat.endpoint.model,
            "temperature": self.temperature,
            "max_tokens": self.max_tokens,
            "system_prompt": hashlib.sha256("\n".join(prompts).encode()).hexdigest()[:12],
        }

    def answer(self, question: Question) -> Answer:
        messages = messages_for(question, self.prompt)
        return self.chat.complete(messages, temperature=self.temperature, max_tokens=self.max_tokens)


def messages_for(question: Question, prompt: str | None = None) -> list[Message]:
    is_ukrainian = len(_CYRILLIC.findall(question.query)) > len(_LATIN.findall(question.query))
    words = _prompts()["ukrainian" if is_ukrainian else "english"]
    # The answer will be scored by the law of that day, so the model must be told of it.
    dated = words["dated"].format(day=question.day) if question.day else ""
    instructions = "\n\n".join(filter(None, (words["system"] if prompt is None else prompt, dated)))
    return [*([Message("system", instructions)] if instructions else []), Message("user", question.query)]


@cache
def _prompts() -> dict[str, dict[str, str]]:
    return tomllib.loads((DATA / "prompts.toml").read_text(encoding="utf-8"))
