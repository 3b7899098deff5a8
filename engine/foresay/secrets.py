"""Finds the lines and files that may hold a secret. When in doubt, it says that they do.

This runs at every key, so each rule stands behind a cheap test and is compiled on first use.
Every repetition that could be tried from many places is bounded, which keeps the time linear.
"""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cache

from foresay.randomness import holds_random_string

_compiled = cache(re.compile)

_PASSWORD = (
    r"(?:pass[ _-]?(?:word|phrase|code)|pass?w(?:or[dt]|rod|r?d)|pwd|\b(?:p/?w|psk|passkey)\b"
    r"|contrase[ñn]a|kennwort|mot de passe|(?:seed|recovery) phrase|mnemonic)"
)
_KEY = r"(?:secret|token(?!s)|credential|(?<![a-z])(?:creds|pass|auth)|(?<!mon)(?<!hot)key|salt)"
_ASSIGNED = r"""[\]"'`*)]{0,3} ?(?:[:=!]?==?>?|:|->) ?"""
# What follows "the password is" in a sentence that does not give it.
_NOT_A_VALUE = (
    r"(?!(?:a|an|the|not|no|in|on|at|to|be|being|still|now|also|too|never|always|only|that|it"
    r"|wrong|empty|blank|missing|invalid|incorrect|valid|required|optional|null|none|true|false"
    r"|stored|hashed|sent|saved|reset|expired|encrypted|visible|hidden|shown|used|str|string)"
    r"(?:[\s,.;?)]|$))"
)
# What follows "password" in a sentence that is about passwords.
_TOPIC = (
    r"(?:is|was|are|for|of|and|or|if|when|with|via|as|into|before|after|again|does|doesn|isn|must"
    r"|fields?|inputs?|forms?|page|screen|prompt|box|hash\w{0,3}|manager|strength|length|policy"
    r"|validation|check|change|recovery|flow|link|email|login|auth\w{0,11}|protect\w{0,3}|based"
    r"|generator|confirmation|requirements?|rules|column|parameter|option|support|handling)\b"
)
# A word with letters and digits, with a symbol inside, or of many digits.
_ODD_WORD = (
    r"(?<!\S)(?=\S{6})(?:(?=\S{0,64}[a-z])\S{0,64}\d|\S{0,64}\w[!#$%^&*@]+\w|\d{6}|\S{1,64}[$#%])"
)
_QUOTED = r"""["'“‘`][^\s"'“‘`]"""
_OWNER = r"(?:\s(?:for|of|on|to|in|at|i|we|here)\b(?:[^.?!]|\.\S){0,60}?)?"  # "for the server"

# For a line in lower case with single spaces: words, one of which it must hold, and a pattern.
_NAMED_SECRETS = (
    (
        ("pas", "pw", "p/w", "psk", "contrase", "kennwort", " phrase", "mnemonic"),
        rf"--{_PASSWORD} [^\s-]|sshpass -p|(?:\b(?:the|my) pass (?:is|was)|\bpass:|_pass) \S"
        rf"|{_PASSWORD}(?: is| was)?[^\w\n]{{1,5}}+{_NOT_A_VALUE}(?!{_TOPIC})\w"
        rf"|{_PASSWORD}[\w-]{{0,40}}(?:{_ASSIGNED}{_NOT_A_VALUE}[^\s=>]| {_QUOTED}|>[^<]| \d{{4}})"
        rf"|{_PASSWORD}s?{_OWNER}(?: (?:is|was|are|be|ist|es|est|to|as|-):?|['’]s|:)"
        rf" (?:(?:now|still|just|set to) )?+{_NOT_A_VALUE}\S"
        rf"|\b(?:is|as) (?:the|my|our|your) (?:\w{{1,20}} )?{_PASSWORD}(?:[.,!]|$| for\b)"
        rf"|^(?=.*{_PASSWORD}).*{_ODD_WORD}",
    ),
    (
        ("key", "token", "secret", "pass", "cred", "auth", "salt"),
        r"private key(?: block)? ?-|begin [a-z0-9 ]{0,20}private key|putty-user-key-file"
        r"|--(?:token|secret|api-key) [^\s-]|^(?:export )?(?:key|salt)=\S|\bauth ?= ?\(\W"
        rf"|(?:secret|(?:api|wifi|license) key)(?: is| was|:|['’]s) {_NOT_A_VALUE}\S"
        rf"|(?:[a-z0-9][_.-]|api|auth|access|client|private|account|service|db|database|priv)"
        rf"{_KEY}s?(?:_\w{{1,30}})?{_ASSIGNED}{_NOT_A_VALUE}[^\s=>]"
        rf"|(?:secret|token(?!s|iz)|api ?key|(?:(?<![a-z])|db|database|key)pass(?![a-z]))\w{{0,40}}"
        rf"(?:=[^\s=]|{_ASSIGNED}(?:{_QUOTED}|{_NOT_A_VALUE}\S{{4,256}}$))"
        rf"|(?:token|access key) (?:is|was) {_NOT_A_VALUE}"
        rf"(?:{_QUOTED}|[\w-]{{8,256}}+(?<!ed)(?<!ing)(?<!ly))"
        rf"|{_KEY}s?(?:{_OWNER} (?:is|was|are|to):? | |{_ASSIGNED})"
        r"(?=\S{8})(?=\S{0,64}[a-z])[^\s/]{0,64}\d",
    ),
    (
        ("cred", "login", "log in", "logged in", "sign in"),
        r"(?:credentials|creds|log ?in)(?: (?:are|is|with|as)|:) [\w.@-]{1,64} ?[/:] ?\S"
        r"|\blogin (?:.{0,200} )?-p \S"
        r"|^(?=.*(?:(?:credentials|creds)(?::| are\b)"
        r"|(?:log(?:ged)?|sign) ?in (?:is|with|as|using)\b))"
        rf".*{_ODD_WORD}",
    ),
    (
        ("://", "@"),
        r"://[^\s/@:]{0,256}:(?!\d{1,5}/)[^\s@]{1,256}@|://[^\s/@]{16,256}@"
        r"|\w:[^\s/@]{4,64}@\w"
        r"|[?&](?:sig|signature|code|auth|key)=[^\s&]{8}",
    ),
    (
        ("bearer", "basic", "authorization", "cookie"),
        r"authorization\W{1,4}(?:bearer|basic|token) \S|cookie: ?[^\s=]{1,64}=\S"
        r"|\b(?:bearer|basic) (?=\S{8})\S{0,64}[\d=]",
    ),
    (
        ("密码", "密碼", "パスワード", "비밀번호", "пароль"),
        r"(?:密[码碼]|パスワード|비밀번호|пароль).{0,12}?[!-~]{4}|пароль ?[:=—-]",
    ),
    (
        ("curl", "mysql"),
        r"\bcurl\b.{0,200} (?:-u ?|--user[ =])[^\s:]{1,64}:\S|\bmysql\w{0,8} (?:.{0,200} )?-p\S",
    ),
    (
        ("pin", "cvv", "cvc", "otp", " code"),
        r"\b(?:pin|cv[vc]|otp|(?:2fa|pin|unlock|access|security|recovery|backup|verification) code)"
        r"(?: number)?(?: for [^.]{1,40}?)?(?: is| was|:| ?=)? ?\d{3,}+(?!\.\d)",
    ),
)

# Keys that announce themselves, however regular the rest of them looks.
_ISSUED = (
    r"(?<![A-Za-z0-9])(?:(?:AKIA|ASIA|ABIA|ACCA|A3T[A-Z0-9])[A-Z0-9]{16}|AIza[\w-]{20}"
    r"|(?:gh[pousr]|github_pat|npm|hf|gsk|whsec|shpat|dop_v1|[srp]k_(?:live|test))_[A-Za-z0-9_]{20}"
    r"(?<![a-z]_[a-z])(?<!_[a-z]{2})|[sr]k_(?:live|test)_\w|xox[a-z]-\d|sk-(?:ant|proj)-"
    r"|(?:sk|gl(?:pat|dt|rt|ft|cbt|ptt|oas)|sq0csp)-[\w-]{20}|eyJ[\w-]{10}|SG\.[\w-]{22}\."
    r"|(?:AKC|AP[\dA-F])(?=[A-Za-z]{0,40}\d)[A-Za-z0-9]{8}|\$(?:2[aby]|argon2id?|[156])\$\S{8}"
    r"|[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}|[0-9a-fA-F]{16}"
    r"|\d{3}-\d\d-\d{4}\b|[A-Z]{2}\d\d(?: [A-Z0-9]{4}){3})"
)
# A word with all that password rules ask for: both cases, a digit and a symbol.
_STRONG_PASSWORD = (
    r"(?<![\w!#$%^&*+?@/.-])(?=[^\s/.]{0,40}?[a-z])(?=[^\s/.]{0,40}?[A-Z])(?=[^\s/.]{0,40}?\d)"
    r"(?=[A-Za-z0-9]{0,40}+(?:[!#$%^&*+@]|-[a-z0-9-]{0,40}+[A-Z]))"
    r"[A-Za-z0-9!#$%^&*+?@-]{9,40}+(?![\w/]|\.\w)"
)
_LONG_OR_NUMERIC = re.compile(r"[!-~]{16}|[0-9]")
_CARD = r"(?<!\d)(?:\d{13,19}|\d{4}[ .-]\d{6}[ .-]\d{4,5}|\d{4}(?:[ .-]{1,3}\d{4}){3})(?!\d)"

_KEY_BLOCK = r"PRIVATE KEY|PuTTY-User-Key|^[A-Za-z0-9+/]{60,}$"
_VALUE_FOLLOWS = (
    rf"(?:{_PASSWORD}|secret|token|credentials|api[ _-]?key)s?(?: (?:for|of|to)\b[^.?!]{{1,60}}?)?"
    r"""(?: is| is below| are|["'*]{0,2} ?[:=](?: ?[|>]-?|\*\*)?| is:| are:)$"""
)

_SECRET_FILE = (
    r"(?:^|/)(?:\.(?:ssh|gnupg|aws|azure|kube|docker|password-store|secrets)/"
    r"|(?:\.env(?:rc|[._-][^/]*)?|[._]netrc|\.(?:npmrc|pypirc|pgpass|htpasswd|my\.cnf|dev\.vars)"
    r"|id_(?:rsa|dsa|ecdsa|ed25519)[^/]*|kubeconfig|auth\.json|service[_-]?account[^/]*\.json"
    r"|(?:[^/]*[ ._-])?(?:secrets?|credentials?|passwords|recovery[_-]codes)(?:\.[^/]*)?"
    r"|secrets/[^/]*"
    r"|[^/]*\.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|ovpn|tfvars|tfstate))$)"
)


def holds_secret(line: str) -> bool:
    """Whether `line` may hold a key, a token, a password, a card number or the like."""
    if _LONG_OR_NUMERIC.search(line) and (
        _compiled(_ISSUED).search(line)
        or _compiled(_STRONG_PASSWORD).search(line)
        or holds_random_string(line)
        or any(map(_is_card_number, _compiled(_CARD).findall(line)))
    ):
        return True
    lower = line.lower()
    for cues, pattern in _NAMED_SECRETS:
        for cue in cues:
            if cue in lower:
                if _compiled(pattern).search(" ".join(lower.split())):
                    return True
                break
    return False


def without_secrets(text: str) -> str:
    """`text` with each line that may hold a secret blanked, so that line numbers hold."""
    return "\n".join(blank_secrets(text.split("\n")))


def blank_secrets(lines: Iterable[str]) -> Iterator[str]:
    """Each line, or "" in place of one that holds a secret or goes on with one."""
    in_key_block = value_follows = False
    for line in lines:
        bare = line.strip()
        if not bare or (value_follows and bare.startswith(("```", "~~~")) and " " not in bare):
            yield line
            continue
        # A key's last line can be too short to look random. Prose ends a block that has no end.
        in_key_block = in_key_block and len(bare.split(None, 2)) <= 2
        if holds_secret(line):
            in_key_block = in_key_block or bool(_compiled(_KEY_BLOCK).search(bare))
            yield ""
        else:
            yield "" if in_key_block or value_follows else line
        in_key_block = in_key_block and "-END" not in line
        value_follows = announces_value(bare)


def is_secret_file(path: str | os.PathLike[str]) -> bool:
    """Whether the name says that the file is made to hold secrets, as `.env` and `id_rsa` are."""
    return bool(_compiled(_SECRET_FILE).search(os.fspath(path).lower().replace("\\", "/")))


def announces_value(line: str) -> bool:
    """Whether the line ends as "the password is:" does."""
    end = line[-100:].lower()
    return end.endswith((":", "=", "|", ">", "-", "*", " is", " are", " below")) and bool(
        _compiled(_VALUE_FOLLOWS).search(end)
    )


def _is_card_number(number: str) -> bool:
    """Digits grouped as on a card count even if mistyped; a plain run must pass Luhn's check."""
    if not number.isdigit():
        return True
    digits = [int(digit) for digit in reversed(number)]
    total = sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])
    return total % 10 == 0
