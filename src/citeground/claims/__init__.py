"""Read the prose around citations: what each is offered for, and which words are quoted from it."""

from pathlib import Path

from citeground.model.word_lists import WordLists

WORDS = WordLists(Path(__file__).with_name("words.toml"))
