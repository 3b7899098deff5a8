"""Chooses how a word is written, once its key has been chosen."""

from collections.abc import Sequence

from foresay.sources.evidence import Evidence
from foresay.text.tokens import SENTENCE_ENDS, shows_spelling

_USES = 4  # the latest uses in each source that get a vote
_SAME_CONTEXT = 4.0
_MODEL_VOTES = 0.8
_SHOUT = 3  # words in capitals that are more than a run of acronyms
_SHOUT_ODDS = 2.0  # that the next word is in capitals too


def spell(key: str, typed: str, evidence: Evidence) -> tuple[str, float]:
    """The rest of the word `key` after `typed`, and the share of the votes for that spelling."""
    draft, model = evidence.draft, evidence.model
    previous, plain = draft.keys[-1], key[1:]
    opens_sentence = previous in SENTENCE_ENDS
    uses: list[tuple[str, float]] = []
    for _, source in evidence.writings():
        if not (places := source.places.get(key)):
            continue
        weight = 2.0 if source is draft else 1.0
        for at in reversed(places[-_USES:]):
            spelling, before = source.spellings[at], source.keys[at - 1]
            if before == previous:
                uses.append((spelling, weight * _SAME_CONTEXT))
            elif typed or (shows_spelling(spelling, before) and not opens_sentence):
                uses.append((spelling, weight))
            weight *= 0.7
    word = model.id_of(key)
    if word == model.unknown:
        uses.append((plain, 0.1))
    else:
        usual, share = model.spelling(word), model.spelling_shares[word] / 255
        other = plain if usual != plain else plain.upper() if typed else plain.capitalize()
        if opens_sentence and not typed and usual == plain and _capitalises(draft.spellings):
            usual, other = other, usual
        uses += [(usual, _MODEL_VOTES * share), (other, _MODEL_VOTES * (1 - share) * 0.5)]
    if typed.isupper() and (len(typed) > 1 or _is_shouted(draft.spellings[-1])):
        uses.append((plain.upper(), 0.3))
    elif not typed and all(map(_is_shouted, draft.spellings[-_SHOUT:])):
        uses.append((plain.upper(), _SHOUT_ODDS * sum(weight for _, weight in uses)))

    votes: dict[str, float] = {}
    for spelling, weight in uses:
        if not spelling.startswith(typed):
            weight *= 0.2 if spelling[1:].startswith(typed[1:]) else 0.01
            if typed.islower():
                spelling = plain
        rest = spelling[len(typed) :]
        votes[rest] = votes.get(rest, 0.0) + weight
    rest = max(votes, key=votes.__getitem__)
    share = votes[rest] / sum(votes.values())
    return (_with_apostrophe_of(draft.settled, rest) if "'" in key else rest), share


def _with_apostrophe_of(text: str, word: str) -> str:
    """`word` with the kind of apostrophe that the last line of `text` has, if it has one kind."""
    line = text.rpartition("\n")[2]
    if ("’" in line) == ("'" in line):
        return word
    return word.replace("'", "’") if "’" in line else word.replace("’", "'")


def _capitalises(spellings: Sequence[str]) -> bool:
    return len(spellings) < 2 or not spellings[1].islower()


def _is_shouted(token: str) -> bool:
    return len(token) > 1 and token.isupper()
