"""Words that foresay never offers, whoever wrote them."""

import re
from functools import lru_cache

# Offensive wherever they stand in a word.
_ROOTS = (
    "fuck|fck|(?<!mi)(?<!pu)(?<!ca)(?<!ha)shit(?!ake|em|er[ai])|bitch|(?<!s)cunt|"
    "ass(?:hole|hat|wipe)|arsehole|dick(?:head|wad)|libtard|cumshot|porn(?:o|hub)|"
    "cocksuck|(?<!s)nigg(?:er|a(?!rd)|uh)|faggot|whore(?!ad|view|q)|dumbass|jackass|goddam|"
    "blowjob|handjob|douche|dildo|wetback|raghead|towelhead|bollock"
)
# Offensive only as whole words, with their inflections.
_WORDS = (
    "ass|arse|badass|smartass|bastard|bugger|cock|crap|crapp|cum|damn|dammit|damnit|darkie|dick|"
    "dyke|fag|ffs|fuk|gook|gyp|honky|jap|jizz|kike|milf|negro|paki|penis|piss|porn|prick|pussy|"
    "pussies|retard|shemale|skank|slut|slutt|spaz|spic|stfu|tit|titt|titties|tranny|trannies|"
    "twat|wank|wanker|wop|wtf|chink|coon|beaner|boob|hell|lmfao|omfg|gtfo|frick|friggin|"
    "fkin|fking|fukin|fcuk|faggy|sh1t|b1tch"
)
_INNOCENT = frozenset({"spices", "spiced", "spicing", "spicy", "cocky", "japes", "assy"})
_OFFENSIVE = re.compile(rf"{_ROOTS}|(?<![a-z])(?:{_WORDS})(?:e?s|ed|ing|y)?(?![a-z])")
# Numbers long enough to be part of an address, and the jumble of a key or a hash.
_IDENTIFYING = re.compile(r"\d{5}|[a-z\d]\d[a-z]+\d|\w{32}")


@lru_cache(4096)
def is_offensive(key: str) -> bool:
    return _OFFENSIVE.search(key) is not None and key.strip() not in _INNOCENT


def may_be_compiled(key: str) -> bool:
    return not is_offensive(key) and not _IDENTIFYING.search(key)
