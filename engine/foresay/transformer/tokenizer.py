"""`foresay.text.tokens` in the terms of Hugging Face's tokenizer.json."""

from collections.abc import Sequence
from typing import Any

from foresay.compiled.model import Model
from foresay.text.tokens import END, START, TOKEN, UNKNOWN, is_word_key

NAMES = {UNKNOWN: "<unk>", START: "<s>", END: "</s>"}
_WORD_CHARACTER = r"[\p{L}\p{N}_]"  # Python's \w; Oniguruma's takes in accents too
_EDGE = "\x1f"  # marks where a token ends while decoding; it is in no token


def tokenizer_json(model: Model, tokens: Sequence[int]) -> dict[str, Any]:
    """`tokens` holds the model's id for each exported one."""
    keys = [model.keys[token] for token in tokens]
    names = [key[1:] if is_word_key(key) else NAMES.get(key, key) for key in keys]
    spellings = {
        name: model.spelling(token)
        for name, key, token in zip(names, keys, tokens, strict=True)
        if is_word_key(key) and model.spelling(token) != name
    }
    return {
        "version": "1.0",
        # Special tokens are dropped before decoding, and the decoder must see START and UNKNOWN.
        "added_tokens": [_special(NAMES[END], keys.index(END))],
        "normalizer": _normalizer(),
        "pre_tokenizer": {
            "type": "Split",
            "pattern": {"Regex": _token_pattern()},
            "behavior": "Removed",
            "invert": True,
        },
        "model": {
            "type": "WordLevel",
            "vocab": {name: at for at, name in enumerate(names)},
            "unk_token": NAMES[UNKNOWN],
        },
        "post_processor": _opener(NAMES[START], keys.index(START)),
        "decoder": _decoder(spellings),
    }


def _special(name: str, token: int) -> dict[str, Any]:
    flags = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)
    return {"id": token, "content": name, "special": True, **flags}


def _normalizer() -> dict[str, Any]:
    """`key_of`. Python lowers a word's last Σ to ς, and `Lowercase` does not."""
    folds = [_replace("’", "'"), _replace("İ", "i"), _replace(r"(?<=\p{L})Σ(?!\p{L})", "ς")]
    return {"type": "Sequence", "normalizers": [*folds, {"type": "Lowercase"}]}


def _token_pattern() -> str:
    pattern = TOKEN.pattern.replace(r"\w", _WORD_CHARACTER).replace(r"\Z", r"\z")
    return pattern.replace(r"\ud800-\udfff", "")  # UTF-8 has no surrogates


def _opener(name: str, token: int) -> dict[str, Any]:
    start = {"SpecialToken": {"id": name, "type_id": 0}}
    first, second = ({"Sequence": {"id": text, "type_id": 0}} for text in "AB")
    return {
        "type": "TemplateProcessing",
        "single": [start, first],
        "pair": [start, first, start, second],
        "special_tokens": {name: {"id": name, "ids": [token], "tokens": [name]}},
    }


def _decoder(spellings: dict[str, str]) -> dict[str, Any]:
    """Spells each word as it is usually written, and puts back the spaces between words.

    Ids that do not open with START are a continuation, so their first word gets a space too.
    """
    unknown = NAMES[UNKNOWN]
    word_end = rf"(?<={_WORD_CHARACTER}|\p{{M}}|{unknown}){_EDGE}"
    steps = [
        *(_replace(rf"\A{name}\z", spelling) for name, spelling in spellings.items()),
        _replace(r"\z", _EDGE),
        {"type": "Fuse"},
        _replace(rf"(?:\A|{word_end})(?={_WORD_CHARACTER}|{unknown})", " "),
        _replace(f"{NAMES[START]}|{_EDGE}", ""),
    ]
    return {"type": "Sequence", "decoders": steps}


def _replace(pattern: str, content: str) -> dict[str, Any]:
    return {"type": "Replace", "pattern": {"Regex": pattern}, "content": content}
