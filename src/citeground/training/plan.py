"""The settings of a training run."""

from dataclasses import asdict, dataclass

BEST_OF = "best-of"
METHODS = ("dpo", "orpo", BEST_OF)
_OF_PAIRS = "sft_epochs", "beta", "context_tokens", "max_tokens", "questions"
_OF_BEST_OF = "samples", "sources", "source_words"


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    """The defaults are those of Ovcharov's paper, where it gives one."""

    model: str = "Qwen/Qwen2.5-7B-Instruct"
    method: str = METHODS[0]
    sft_epochs: float = 0
    epochs: float = 3
    learning_rate: float = 2e-5
    beta: float = 0.01
    rank: int = 16
    """LoRA's alpha is twice this."""
    batch: int = 1
    accumulation: int = 16
    context_tokens: int = 512
    max_tokens: int = 1024
    most_pairs: int = 0
    most_held_out: int = 0
    """Of each held-out split. 0, here and above, is for all."""
    questions: int = 100
    """Of each country, to answer freely."""
    answer_tokens: int = 1024
    samples: int = 8
    sources: int = 4
    source_words: int = 200

    @property
    def settings(self) -> dict[str, object]:
        """Those that its method uses."""
        unused = _OF_PAIRS if self.method == BEST_OF else _OF_BEST_OF
        return {name: value for name, value in asdict(self).items() if name not in unused}


PRESETS = {
    "paper": Plan(),
    "laptop": Plan(
        model="HuggingFaceTB/SmolLM2-135M-Instruct",
        epochs=1,
        learning_rate=5e-4,
        beta=0.1,
        accumulation=8,
        context_tokens=24,
        max_tokens=192,
        most_pairs=640,
        most_held_out=240,
        questions=16,
        answer_tokens=160,
        samples=4,
        sources=2,
        source_words=35,
    ),
}
