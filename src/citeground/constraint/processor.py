"""The logits processor."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache
from typing import Any, Self

from citeground.checks.checker import Checker, as_day
from citeground.constraint.grammar import grammar_of
from citeground.constraint.spellings import spellings
from citeground.guard.sources import Sources, read_sources
from citeground.model.errors import CitegroundError
from citeground.model.extras import require

# Servers keep llguidance's limit on the work for one token, which opening a quotation in a longer text exceeds.
_MOST_TO_QUOTE_ON_A_SERVER = 3000
_Row = tuple[int, tuple[int, ...]]


class Constraint:
    """A logits processor under which a model can cite only `sources`, and quote only their words.

    `sources` are as the guard takes them. `eos_token_id` gives the tokens that end an answer, where the model has
    others than its tokenizer's. One constraint serves one call of `generate` at a time.
    """

    grammar: str
    """The same constraint in llguidance's Lark syntax, for vLLM or llama.cpp. Long sources cannot be quoted in it."""
    citations: tuple[str, ...]
    """A way to cite each source that has one, to put in the prompt."""

    def __init__(
        self,
        tokenizer: Any,
        sources: Iterable[object] | Sources,
        *,
        checker: Checker | None = None,
        as_of: date | None = None,
        eos_token_id: int | Sequence[int] | None = None,
    ) -> None:
        require("train", "a constraint", "llguidance", "transformers", "torch")
        from llguidance import LLMatcher, LLParserLimits

        with (checker or Checker()).engine.snapshot() as corpus:
            if not isinstance(sources, Sources):
                sources = read_sources(sources, as_day(as_of) or date.today(), corpus)
            whole, is_short = grammar_of(sources, corpus), sum(map(len, sources.texts)) <= _MOST_TO_QUOTE_ON_A_SERVER
            self.grammar = whole if is_short else grammar_of(sources, corpus, may_quote=False)
            self.citations = tuple(each for one in sources.given for each in spellings(one, sources, corpus)[:1])
        ends = (eos_token_id,) if isinstance(eos_token_id, int) else tuple(eos_token_id or ())
        self._vocabulary = _vocabulary(tokenizer, ends)
        limits = LLParserLimits(
            initial_lexer_fuel=10**9, step_lexer_fuel=10**9, max_lexer_states=10**6, precompute_large_lexemes=False
        )
        self._starts = [_sound(LLMatcher(self._vocabulary, whole, log_level=0, limits=limits))]
        self._rows: dict[_Row, Any] = {}

    @classmethod
    def batch(cls, constraints: Sequence[Self]) -> Self:
        """One processor for a batch in which each prompt has its own constraint, in the same order."""
        if not constraints:
            raise CitegroundError("a batch needs at least one constraint")
        joined = cls.__new__(cls)
        joined._vocabulary, joined._rows = constraints[0]._vocabulary, {}
        joined._starts = [start for each in constraints for start in each._starts]
        return joined

    def __call__(self, input_ids: Any, scores: Any) -> Any:
        import numpy
        import torch

        copies, left_over = divmod(len(input_ids), len(self._starts))
        if left_over:
            raise CitegroundError(f"{len(self._starts)} constraints do not fit a batch of {len(input_ids)} rows")
        # Beam search reorders the rows, so each is known by its tokens.
        rows = [(place // copies, tuple(tokens)) for place, tokens in enumerate(input_ids.tolist())]
        heirs = Counter((prompt, tokens[:-1]) for prompt, tokens in set(rows))
        self._rows = {row: self._matcher(row, heirs) for row in set(rows)}
        allowed = numpy.zeros(tuple(scores.shape), dtype=bool)
        for place, row in enumerate(rows):
            if matcher := self._rows[row]:
                bits = numpy.unpackbits(numpy.frombuffer(matcher.compute_bitmask(), numpy.uint8), bitorder="little")
                _sound(matcher)
                allowed[place, : len(bits)] = bits[: allowed.shape[1]]
                for token, *stop in _versus(self._vocabulary):
                    if allowed[place, token] and matcher.validate_tokens([token, *stop]) <= len(stop):
                        allowed[place, token] = False
            else:
                allowed[place, self._vocabulary.eos_token] = True
        mask = torch.from_numpy(allowed).to(scores.device)
        masked = scores.masked_fill(~mask, -torch.inf)
        # Another processor, such as one against repeats, may have forbidden the only way to finish a citation.
        if (stuck := masked.amax(-1, keepdim=True).isneginf()).any():
            masked = masked.masked_fill(mask & stuck, 0.0)
        return masked

    def _matcher(self, row: _Row, heirs: Counter[_Row]) -> Any:
        """None for a row that has ended. One that does not continue a row of the last step is a new prompt."""
        prompt, tokens = row
        if (before := (prompt, tokens[:-1])) not in self._rows:
            return self._starts[prompt].deep_copy()
        matcher = self._rows[before]
        # A copy costs more as the answer grows, so only a row that forks is copied.
        if matcher and heirs[before] > 1:
            matcher = matcher.deep_copy()
        goes_on = matcher and not self._vocabulary.is_special_token(tokens[-1])
        return matcher if goes_on and matcher.try_consume_tokens([tokens[-1]]) else None

    def trim(self, text: str) -> str:
        """An answer up to where it could have ended. Cut off by a limit on tokens, "§ 1983" might read "§ 19"."""
        if len(self._starts) > 1:
            raise CitegroundError("trim each answer of a batch with its own constraint")
        matcher, tokens, whole = self._starts[0].deep_copy(), self._vocabulary.greedy_tokenize(text), 0
        for count, token in enumerate(tokens, 1):
            if not matcher.try_consume_tokens([token]):
                break
            whole = count if matcher.is_accepting() else whole
        return str(self._vocabulary.decode_str(tokens[:whole]))


def _sound(matcher: Any) -> Any:
    if matcher.is_error():
        raise CitegroundError(f"the constraint could not be applied: {matcher.get_error().splitlines()[0]:.200}")
    return matcher


@lru_cache(maxsize=4)
def _versus(vocabulary: Any) -> list[list[int]]:
    """The token " v", with those of a full stop after it. It is allowed only where the stop would be.

    The grammar must let " v" begin a word. But a model that chooses that token means "v.", and if it is refused only
    the stop, it garbles the name into something that the checker cannot read, such as "Mapp vo. Ohio".
    """
    tokens = vocabulary.greedy_tokenize(" v")
    return [[*tokens, *vocabulary.greedy_tokenize(".")]] if len(tokens) == 1 else []


@lru_cache(maxsize=4)
def _vocabulary(tokenizer: Any, ends: tuple[int, ...]) -> Any:
    """Reading one takes about a second."""
    from llguidance.hf import from_tokenizer

    try:
        return from_tokenizer(tokenizer, eos_token=list(ends) or None, slices=[])
    except ValueError as error:
        raise CitegroundError(f"a constraint cannot use this tokenizer: {error}") from error
