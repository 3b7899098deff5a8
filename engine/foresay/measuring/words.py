"""The usual measures of a language model: next-word accuracy, perplexity and unknown words."""

from dataclasses import dataclass
from math import exp, log
from typing import TypedDict

from foresay.compiled.model import Model
from foresay.compiled.ngrams import WHOLE
from foresay.predictor import Predictor
from foresay.text.tokens import END, START, TOKEN, is_word, is_word_key, key_of, tokenize


class WordFigures(TypedDict):
    """None where the texts had nothing to measure it on."""

    top_1: float | None
    top_3: float | None
    unknown: float | None
    perplexity: float | None


@dataclass
class WordScore:
    asked: int = 0
    first: int = 0
    listed: int = 0
    words: int = 0
    unknown: int = 0
    known_tokens: int = 0
    surprise: float = 0.0  # nats, over the known tokens

    def add(self, predictor: Predictor, text: str) -> None:
        self._guess(predictor, text)
        with predictor.model.damage_named:
            self._weigh(predictor.model, text)

    def __iadd__(self, other: "WordScore") -> "WordScore":
        for name, theirs in vars(other).items():
            setattr(self, name, getattr(self, name) + theirs)
        return self

    def figures(self) -> WordFigures:
        return WordFigures(
            top_1=100 * self.first / self.asked if self.asked else None,
            top_3=100 * self.listed / self.asked if self.asked else None,
            unknown=100 * self.unknown / self.words if self.words else None,
            perplexity=exp(self.surprise / self.known_tokens) if self.known_tokens else None,
        )

    def _guess(self, predictor: Predictor, text: str) -> None:
        """Each word that follows a space, before any of it is typed."""
        for match in TOKEN.finditer(text):
            if is_word(match[0]) and text.endswith(" ", 0, match.start()):
                offered = predictor.next_words(text[: match.start()], 3)
                hits = [key_of(word.text) == key_of(match[0]) for word in offered]
                self.asked += 1
                self.first += any(hits[:1])
                self.listed += any(hits)

    def _weigh(self, model: Model, text: str) -> None:
        """Unknown tokens stay out of the perplexity, which a tiny vocabulary would flatter."""
        keys = [START]
        for key in [*map(key_of, tokenize(text)), END]:
            word = model.id_of(key)
            if is_word_key(key):
                self.words += 1
                self.unknown += word == model.unknown
            if word != model.unknown:
                chance = model.general.probability(model.context(keys), word)
                self.known_tokens += 1
                self.surprise -= log(chance or 1 / WHOLE)
            keys.append(key)
