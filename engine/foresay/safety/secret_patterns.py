"""What secrets look like, as regular expressions, each after an example of what it finds.

Every repetition that could be tried from many places is bounded, which keeps the time linear.
"""


def _any(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


_PASSWORD = _any(
    r"pass[ _-]?(?:word|phrase|code)|pass?w(?:or[dt]|rod|r?d)|pwd",
    r"(?<![a-z])(?:p/?w|psk|passkey)(?![a-z])",
    r"contrase[ñn]a|kennwort|mot de passe|(?:seed|recovery) phrase|mnemonic",
)
_KEY = r"(?:secret|token(?!s)|credential|(?<![a-z])(?:creds|pass|auth)|(?<!mon)(?<!hot)key|salt)"
_SECRET = r"(?:secret|token(?!s|iz)|api ?key|(?:(?<![a-z])|db|database|key)pass(?![a-z]))"
_OWNER = r"(?: (?:for|of|on|to|in|at|i|we|here)\b(?:[^.?!]|\.\S){0,60}?)?"  # "for the server"
_ASSIGNED = r"""[\]"'`*)]{0,3} ?(?:[:=!]?==?>?|:|->) ?"""
_QUOTED = r"""["'“‘`][^\s"'“‘`]"""
# Rules out what follows "the password is" in a sentence that does not give it.
_VALUE = (
    r"(?!(?:a|an|the|not|no|in|on|at|to|be|being|still|now|also|too|never|always|only|that|it"
    r"|wrong|empty|blank|missing|invalid|incorrect|valid|required|optional|null|none|true|false"
    r"|stored|hashed|sent|saved|reset|expired|encrypted|visible|hidden|shown|used|str|string)"
    r"(?:[ ,.;?)]|$))"
)
# What follows "password" in a sentence that is about passwords.
_TOPIC = (
    r"(?:is|was|are|for|of|and|or|if|when|with|via|as|into|before|after|again|does|doesn|isn|must"
    r"|fields?|inputs?|forms?|page|screen|prompt|box|hash\w{0,3}|manager|strength|length|policy"
    r"|validation|check|change|recovery|flow|link|email|login|auth\w{0,11}|protect\w{0,3}|based"
    r"|generator|confirmation|requirements?|rules|column|parameter|option|support|handling)\b"
)
# Six characters or more: letters with digits, a symbol among letters, or digits alone.
_ODD_WORD = r"(?<!\S)(?=\S{6})" + _any(
    r"(?=\S{0,64}[a-z])\S{0,64}\d", r"\S{0,64}\w[!#$%^&*@]+\w|\S{1,64}[$#%]", r"\d{6}"
)

_PASSWORDS = _any(
    # password X
    rf"{_PASSWORD}(?: is| was)?\W{{1,5}}+{_VALUE}(?!{_TOPIC})\w",
    # password_again = X, password "X", <password>X
    rf"{_PASSWORD}[\w-]{{0,40}}(?:{_ASSIGNED}{_VALUE}[^\s=>]| {_QUOTED}|>[^<]| \d{{4}})",
    # the password for the server is now X
    rf"{_PASSWORD}s?{_OWNER}(?: (?:is|was|are|be|ist|es|est|to|as|-):?|['’]s|:)"
    rf" (?:now |still )?{_VALUE}\S",
    # X is my password
    rf"\b(?:is|as) (?:the|my|our|your) (?:\w{{1,20}} )?{_PASSWORD}(?:[.,!]|$| for\b)",
    # use X as password, the password that works is X
    rf"\b(?:use|try|enter|type) \S{{4,64}} (?:as|for) (?:the )?{_PASSWORD}(?:[.,!]|$| and\b)",
    rf"{_PASSWORD} (?:that|which) (?:\w{{1,20}} ){{1,3}}(?:is|was) {_VALUE}\S",
    # I tried abc123 but the password form hangs
    rf"^(?=.*{_PASSWORD}).*{_ODD_WORD}",
    # --password X, pass: X
    rf"--{_PASSWORD} [^\s-]|sshpass -p|(?:\b(?:the|my) pass (?:is|was)|\bpass:|_pass) \S",
)
_KEYS = _any(
    # the first line of a key file
    r"private key(?: block)? ?-|begin [a-z0-9 ]{0,20}private key|putty-user-key-file",
    # --token X, KEY=X, auth=("me", X)
    r"--(?:token|secret|api-key) [^\s-]|^(?:export )?(?:key|salt)=\S|\bauth ?= ?\(\W",
    # the secret is X
    rf"(?:secret|(?:api|wifi|license) key)(?: is| was|:|['’]s) {_VALUE}\S",
    # the token is X, but not: the token is refreshed
    rf"(?:token|access key) (?:is|was) {_VALUE}"
    rf"(?:{_QUOTED}|[\w-]{{8,256}}+(?<!ed)(?<!ing)(?<!ly))",
    # STRIPE_KEY=X, "apiKey": X
    r"(?:[a-z0-9][_.-]|api|auth|access|client|private|account|service|db|database|priv)"
    rf"{_KEY}s?(?:_\w{{1,30}})?{_ASSIGNED}{_VALUE}[^\s=>]",
    # ?token=X, secret: X
    rf"{_SECRET}\w{{0,40}}(?:=[^\s=]|{_ASSIGNED}(?:{_QUOTED}|{_VALUE}\S{{4,256}}$))",
    # the key for staging is abcd1234
    rf"{_KEY}s?(?:{_OWNER} (?:is|was|are|to):? | |{_ASSIGNED})"
    r"(?=\S{8})(?=\S{0,64}[a-z])[^\s/]{0,64}\d",
)
_LOGINS = _any(
    # login: admin / X
    r"(?:credentials|creds|log ?in)(?: (?:are|is|with|as)|:) [\w.@-]{1,64} ?[/:] ?\S",
    # sign in with abc123
    r"^(?=.*(?:(?:credentials|creds)(?::| are\b)|(?:log(?:ged)?|sign) ?in (?:is|with|as|using)\b))"
    rf".*{_ODD_WORD}",
)
_URLS = _any(
    # ://me:X@host, ://X@host, me:X@host
    r"://[^\s/@:]{0,256}:(?!\d{1,5}/)[^\s@]{1,256}@|://[^\s/@]{16,256}@|\w:[^\s/@]{4,64}@\w",
    # a signed link
    r"[?&](?:sig|signature|code|auth|key)=[^\s&]{8}",
)
_HEADERS = _any(
    r"authorization\W{1,4}(?:bearer|basic|token) \S",
    r"\b(?:bearer|basic) (?=\S{8})\S{0,64}[\d=]",
    r"cookie: ?[^\s=]{1,64}=\S",
)
_COMMANDS = _any(
    r"\bcurl\b.{0,200} (?:-u ?|--user[ =])[^\s:]{1,64}:\S",
    r"\bmysql\w{0,8} (?:.{0,200} )?-p\S",
    r"\b(?:login|mongo(?:sh|dump|restore)?) (?:.{0,200} )?-p \S",
    r"\bldap[a-z]{3,7} (?:.{0,200} )?-w ?[^\s-]",
    r"\b(?:un)?zip (?:[^|;&]{0,200} )?-[a-z]{0,4}p [^\s-]",
    r"\bredis-cli (?:.{0,200} )?-a \S",
    r"\becho \S{1,64} ?\| ?sudo -s\b",
    r"\bidentified (?:with \w{1,40} )?by ['\"]",
)
_CODES = r"\b" + _any(
    # my pin is 1234
    r"(?:pin|cv[vc]|otp|(?:2fa|pin|unlock|access|security|recovery|backup|verification) code)"
    r"(?: number)?(?: for [^.]{1,40}?)?(?: is| was|:| ?=)? ?\d{3,}+(?!\.\d)",
    # the wifi code is X
    r"(?:wi-?fi|wlan|door|gate|alarm|unlock|access|recovery|backup) code"
    rf"{_OWNER}(?: is:?| was|:| ?=) ?{_VALUE}\w",
)
_OTHER_SCRIPTS = r"(?:密[码碼]|パスワード|비밀번호|пароль).{0,12}?[!-~]{4}|пароль ?[:=—-]"

# Secrets told by the words around them, in a line in lower case with single spaces.
# A pattern is worth trying only if the line holds one of its cues.
BY_CONTEXT = {
    _PASSWORDS: ("pas", "pw", "p/w", "psk", "contrase", "kennwort", " phrase", "mnemonic"),
    _KEYS: ("key", "token", "secret", "pass", "cred", "auth", "salt"),
    _LOGINS: ("cred", "login", "log in", "logged in", "sign in", "signin"),
    _URLS: ("://", "@"),
    _HEADERS: ("bearer", "basic", "authorization", "cookie"),
    _COMMANDS: (
        "curl",
        "mysql",
        "login",
        "mongo",
        "redis-cli",
        "sudo",
        "ldap",
        "zip ",
        "identified",
    ),
    _CODES: ("pin", "cvv", "cvc", "otp", " code"),
    _OTHER_SCRIPTS: ("密码", "密碼", "パスワード", "비밀번호", "пароль"),
}

_ISSUED = r"(?<![A-Za-z0-9])" + _any(
    # Keys with a known prefix, however regular the rest of them looks.
    r"(?:AKIA|ASIA|ABIA|ACCA|A3T[A-Z0-9])[A-Z0-9]{16}|AIza[\w-]{20}|SG\.[\w-]{22}\.",
    r"(?:gh[pousr]|github_pat|npm|hf|gsk|whsec|shpat|dop_v1)_[A-Za-z0-9]{20}",
    r"(?:sk|gl(?:pat|dt|rt|ft|cbt|ptt|oas)|sq0csp)-[\w-]{20}|sk-(?:ant|proj)-",
    r"[srp]k_(?:live|test)_\w|xox[a-z]-\d|(?:AKC|AP[\dA-F])(?=[A-Za-z]{0,40}\d)[A-Za-z0-9]{8}",
    r"eyJ[\w-]{10}",  # a JSON Web Token
    r"\$(?:2[aby]|argon2id?|[156])\$\S{8}",  # a password's hash
    r"[0-9a-fA-F]{16}|[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}",
    r"\d{3}-\d\d-\d{4}\b",  # a US social security number
)
# A word with all that password rules ask for: both cases, a digit and a symbol.
_STRONG_PASSWORD = (
    r"(?<![\w!#$%^&*+?@/.-])(?=[^\s/.]{0,40}?[a-z])(?=[^\s/.]{0,40}?[A-Z])(?=[^\s/.]{0,40}?\d)"
    r"(?=[A-Za-z0-9]{0,40}+(?:[!#$%^&*+@]|-[a-z0-9-]{0,40}+[A-Z]))"
    r"[A-Za-z0-9!#$%^&*+?@-]{9,40}+(?![\w/]|\.\w)"
)
# Secrets told by their own shape. Each is one word, which has a digit or is long.
BY_SHAPE = _any(_ISSUED, _STRONG_PASSWORD)
IBAN = r"(?<![A-Za-z0-9])[A-Z]{2}\d\d(?: [A-Z0-9]{4}){3}"
CARD = r"(?<!\d)(?:\d{13,19}|\d{4}[ .-]\d{6}[ .-]\d{4,5}|\d{4}(?:[ .-]{1,3}\d{4}){3})(?!\d)"

# A line after which more of a key may follow.
KEY_BLOCK = r"PRIVATE KEY|PuTTY-User-Key|^[A-Za-z0-9+/]{60,}$"
# the password is:
VALUE_FOLLOWS = (
    rf"(?:{_PASSWORD}|secret|token|credentials|api[ _-]?key)s?{_OWNER}"
    r"""(?: is:?| is below| are:?|["'*]{0,2} ?[:=](?: ?[|>]-?|\*\*)?)$"""
)
_LABEL = rf"[#*_ ]{{0,9}}(?:(?!for )[\w-]{{1,20}} ){{0,2}}{_PASSWORD}s?[*_ ]{{0,40}}"
# ## Admin password
HEADING = rf"{_LABEL}$"
# | user | password |
TABLE_HEAD = rf"(?:^|\|) *+{_LABEL} *+(?:\||$)"
# What goes on from each: one word under a heading, a list's next short item, a table's next row.
LIST_MARKER = r"(?:[-*+•]|\d{1,3}[.)]) +"
LONE_WORD = rf"(?:{LIST_MARKER})?\S+$"
LIST_ITEM = rf"{LIST_MARKER}(?:\S+ (?:[/=-] )?)?\S+(?: \(.*)?$"
TABLE_ROW = r"[^|]*\|"

_SECRET_FILE_NAME = _any(
    r"\.env(?:rc|[._-][^/]*)?|[._]netrc|\.(?:npmrc|pypirc|pgpass|htpasswd|my\.cnf|dev\.vars)",
    r"id_(?:rsa|dsa|ecdsa|ed25519)[^/]*|kubeconfig|auth\.json|service[_-]?account[^/]*\.json",
    r"(?:[^/]*[ ._-])?(?:secrets?|credentials?|passwords|recovery[_-]codes)(?:\.[^/]*)?",
    # Only as plain text: `token.py` and `password.md` are about secrets.
    r"\.?(?:[^/]*[ ._-])?(?:passw(?:or)?d|passphrase|token|api[ _-]?keys?)(?:\.txt)?",
    r"[^/]*\.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|ovpn|tfvars|tfstate)",
    r"secrets/[^/]*",
)
# For a path in lower case with forward slashes.
SECRET_FILE = r"(?:^|/)" + _any(
    r"\.(?:ssh|gnupg|aws|azure|kube|docker|password-store|secrets)/", f"{_SECRET_FILE_NAME}$"
)
