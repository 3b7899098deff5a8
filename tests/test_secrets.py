import base64
import random
import string
import uuid

import pytest
from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class
from detect_secrets.plugins.keyword import DENYLIST
from hypothesis import given
from hypothesis import strategies as st

from foresay.safety.secrets import holds_secret, is_secret_file, without_secrets

ALNUM = string.ascii_letters + string.digits
URL_SAFE = ALNUM + "-_"
BASE64 = ALNUM + "+/"
HEX = "0123456789abcdef"
LOWER = string.ascii_lowercase
PASSWORD = "-".join(["plum", "Otter", "77"])
KEY_HEADER = "-----BEGIN " + "{}PRIVATE KEY-----"


def encoded(text):
    return base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")


# For each of the scanner's rules, a maker of lines that break it. `r` draws random characters.
SCANNER_SAMPLES = {
    "Artifactory Credentials": lambda r: "AKC" + r(ALNUM, 70),
    "AWS Access Key": lambda r: "AKIA" + r(string.ascii_uppercase + "234567", 16),
    "Azure Storage Account access key": lambda r: f"AccountKey={r(BASE64, 86)}==",
    "Base64 High Entropy String": lambda r: f'"{r(BASE64, 64)}"',
    "Basic Auth Credentials": lambda r: f"postgres://app:{r(LOWER, 6)}@db/main",
    "Cloudant Credentials": lambda r: f"cloudant_key = {r(LOWER, 24)}",
    "Discord Bot Token": lambda r: f"M{r(URL_SAFE, 23)}.{r(URL_SAFE, 6)}.{r(URL_SAFE, 27)}",
    "GitHub Token": lambda r: "ghp_" + r(ALNUM, 36),
    "GitLab Token": lambda r: "glpat-" + r(URL_SAFE, 20),
    "Hex High Entropy String": lambda r: f'"{r(HEX, 64)}"',
    "IBM Cloud IAM Key": lambda r: f"iam key {r(URL_SAFE, 44)}",
    "IBM COS HMAC Credentials": lambda r: f"secret_access_key {r(HEX, 48)}",
    "JSON Web Token": lambda r: ".".join(
        [encoded('{"alg":"HS256"}'), encoded(f'{{"sub":"{r(LOWER, 8)}"}}'), encoded(r(ALNUM, 32))]
    ),
    "Mailchimp Access Key": lambda r: r(HEX, 32) + "-us12",
    "NPM tokens": lambda r: "//example.test/:_authToken=npm_" + r(ALNUM, 36),
    "OpenAI Token": lambda r: f"sk-{r(ALNUM, 20)}{encoded('OpenAI')}{r(ALNUM, 20)}",
    "Private Key": lambda r: KEY_HEADER.format(r(["", "RSA ", "EC ", "DSA ", "OPENSSH "], 1)),
    "PyPI Token": lambda r: "pypi-" + "AgEIcHlwaS5vcmc" + r(URL_SAFE, 80),
    "Secret Keyword": lambda r: (
        f'{r(DENYLIST, 1).replace("_?", r(["", "_"], 1))} = "{r(LOWER, 7)}"'
    ),
    "SendGrid API Key": lambda r: f"SG.{r(URL_SAFE, 22)}.{r(URL_SAFE, 43)}",
    "Slack Token": lambda r: f"xoxb-{r(string.digits, 11)}-{r(LOWER, 8)}",
    "SoftLayer Credentials": lambda r: f"sl_key {r(LOWER + string.digits, 64)}",
    "Square OAuth Secret": lambda r: "sq0csp-" + r(URL_SAFE, 43),
    "Stripe Access Key": lambda r: "sk_" + "live_" + r(ALNUM, 24),
    "Telegram Bot Token": lambda r: f"{r(string.digits, 9)}:{r(URL_SAFE, 35)}",
    "Twilio API Key": lambda r: "SK" + r(HEX, 32),
}
SCANNER_RULES = get_mapping_from_secret_type_to_class()


def drawer(seed):
    generator = random.Random(seed)
    return lambda alphabet, length: "".join(generator.choices(alphabet, k=length))


def test_every_rule_of_the_scanner_about_credentials_has_samples():
    assert set(SCANNER_RULES) - set(SCANNER_SAMPLES) == {"Public IP (ipv4)"}


@pytest.mark.parametrize("rule", SCANNER_SAMPLES)
def test_whatever_detect_secrets_flags_is_dropped(rule):
    scanner, draw = SCANNER_RULES[rule](), drawer(rule)
    samples = [SCANNER_SAMPLES[rule](draw) for _ in range(200)]
    flagged = [line for line in samples if scanner.analyze_line(filename="x", line=line)]
    assert len(flagged) > 150
    assert [line for line in flagged if not holds_secret(line)] == []
    assert [line for line in flagged if not holds_secret(f"why does {line} not work?")] == []


@pytest.mark.parametrize("alphabet", [ALNUM, BASE64, URL_SAFE, HEX, LOWER + string.digits])
def test_long_random_strings_are_dropped_with_no_other_clue(alphabet):
    draw = drawer(alphabet)
    assert all(holds_secret(f"try {draw(alphabet, 40)} instead") for _ in range(300))


@pytest.mark.parametrize("value", [PASSWORD, "marmalade", "Tr0ub4dor&3", "90210417"])
@pytest.mark.parametrize(
    "line",
    [
        "the password is {}",
        "The Password  is\t{}.",
        "my password's {}",
        "the password for the staging database is {}, try again",
        "the password for db.example.test is {}",
        "the admin password was {} last week",
        "password: {}",
        "**Password:** {}",
        "set the password to {}",
        "the wifi passphrase is now {}",
        "log in as admin with password {}",
        "use password {} to get in",
        "{} is my password",
        "pw: {}",
        "username bob password {}",
        "the password ({}) fails",
        "my passwrod is... {}",
        "the password should be {}",
        "user: bob, pass: {}, then go on",
        "connect to admin:{}@db.internal",
        "run it with --token {}",
        "das Passwort ist {}",
        "login: admin / {}",
        "the credentials are admin:{}",
        "DB_PASS={}",
        "ADMIN_PW={}",
        "export STRIPE_KEY={}",
        '  "apiKey": "{}",',
        "client_secret: {}",
        "the secret is {}",
        "the api key is {}",
        "<password>{}</password>",
        "psql --password {} main",
        "mysql -u root -p{} shop",
        "docker login -u me -p {}",
        "curl -u admin:{} localhost",
        "redis://:{}@cache:6379",
        "Authorization: Bearer {}",
        "Cookie: session={}",
        "open example.test/reset?token={}",
        "ALTER USER app WITH PASSWORD '{}';",
    ],
)
def test_a_value_named_as_secret_is_dropped(line, value):
    assert holds_secret(line.format(value))


@pytest.mark.parametrize(
    "line",
    [
        "pay with " + "4242" * 4,
        "card " + " ".join(["4111", "1111", "1111", "1112"]),
        "amex " + "-".join(["3782", "822463", "10005"]),
        "my pin is 4821",
        f"ssh in with {PASSWORD}",
        "try x9$Lq!2v#Pz instead",
        "the 2fa code is 918273",
        f"sign in with {PASSWORD} and see",
        f"I tried {PASSWORD} but the password form hangs",
        f"the token {PASSWORD} has expired",
        f"use {uuid.UUID(int=random.Random(0).getrandbits(128))}",
        "the seed phrase is apple river candle",
        "密码是 " + PASSWORD,
    ],
)
def test_other_secrets_are_dropped(line):
    assert holds_secret(line)


@pytest.mark.parametrize(
    "line",
    [
        "",
        "add a password reset page",
        "the password is hashed before it is saved",
        "make sure all the tests pass",
        "what is the primary key of the users table?",
        "the token is expired, so refresh it",
        "read the api key from an environment variable",
        "rename getElementsByTagNameNS and HTMLTextAreaElement",
        "see src/components/v2/OAuth2CallbackHandler.test.tsx",
        "test_parse_invoice_with_utf8_bom_and_crlf fails",
        "migrations/20240131120000_add_users_table.sql",
        "revert 3fa9c1e and bump to 1.24.3",
        "pin numpy to 2.1",
        "compare GPT-4o-mini with React@18.2 on UTF-8-encoded files",
        "the password field is too narrow",
        "the build ran at 2025-01-31T12:00:00Z on x86_64-unknown-linux-gnu",
        "open http://localhost:3000/users/@me",
        "git clone git@example.test:team/repo.git",
        "def login(user: str, password: str) -> None:",
        "set max_tokens: 4096",
        "the author: someone else",
        "修复登录页面的错误",
    ],
)
def test_ordinary_lines_are_kept(line):
    assert not holds_secret(line)


@pytest.mark.parametrize("end", [["-----END RSA " + "PRIVATE KEY-----"], []])
def test_a_key_block_goes_whole_even_if_it_never_ends(end):
    block = [
        KEY_HEADER.format("RSA "),
        "Proc-Type: 4,ENCRYPTED",
        drawer(1)(BASE64, 64),
        "tea=",
        *end,
    ]
    text = "\n".join(["look at this", *block, "why is it refused?"])
    assert without_secrets(text) == "look at this" + "\n" * (len(block) + 1) + "why is it refused?"


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\n\n", "\n```\n"])
def test_a_password_on_the_next_line_goes_too(gap):
    kept = without_secrets(f"the password is:{gap}{PASSWORD}\nthen deploy")
    assert PASSWORD not in kept
    assert kept.endswith("\nthen deploy")


@pytest.mark.parametrize(
    "text",
    [
        "Password\n{}",
        "## Admin password\n\n{}",
        "Password\n--------\n{}",
        "DB password:\n- {0}\n- {0}\n- {0}",
        "Passwords\n1. {0}\n2. {0}",
        "| user | Password | role |\n|---|---|---|\n| bob | {0} | admin |\n| eve | {0} | guest |",
        "user | **password**\n--- | ---\nbob | {}",
    ],
)
def test_passwords_under_a_heading_in_a_list_or_in_a_table_go(text):
    kept = without_secrets(text.format("marmalade") + "\nthen deploy\n- and test")
    assert "marmalade" not in kept
    assert kept.endswith("\nthen deploy\n- and test")


@pytest.mark.parametrize(
    "text",
    ["Reset password\n\nThe link had expired", "| page | owner |\n|---|---|\n| home | bob |"],
)
def test_other_headings_and_tables_are_kept(text):
    assert without_secrets(text) == text


@given(st.lists(st.sampled_from(["password", " is ", ":", "\n", "x", "```", PASSWORD]) | st.text()))
def test_lines_are_kept_whole_or_blanked_in_place(parts):
    text = "".join(parts)
    for line, kept in zip(text.split("\n"), without_secrets(text).split("\n"), strict=True):
        assert kept in ("", line)
        assert not holds_secret(kept)


@pytest.mark.parametrize(
    "line",
    [
        "use {} as password",
        "try {} for the password and tell me",
        "the password that works is {}",
        "CREATE USER bob IDENTIFIED BY '{}'",
        "redis-cli -h cache -a {} ping",
        "mongosh -u bob -p {}",
        "ldapsearch -x -D cn=admin -w {} uid=bob",
        "unzip -P {} backup.zip",
        "wifi code is {}",
        "echo {} | sudo -S ls",
    ],
)
def test_a_plain_word_is_a_password_where_one_is_expected(line):
    assert holds_secret(line.format("marmalade"))


@pytest.mark.parametrize(
    "path",
    [
        ".env",
        "/srv/app/.env.local",
        "C:\\app\\prod.ENV",
        "certs/server.pem",
        "home/.ssh/config",
        "id_ed25519",
        "config/secrets.yml",
        "secrets/notes.md",
        "gcp-credentials.json",
        "my passwords.txt",
        ".git-credentials",
        "password.txt",
        "home/.vault-token",
        "openai_api_key.txt",
    ],
)
def test_secret_files(path):
    assert is_secret_file(path)


@pytest.mark.parametrize(
    "path", ["environment.md", "src/keys.py", "secretary.txt", "a.key/b.md", "token.py"]
)
def test_ordinary_files(path):
    assert not is_secret_file(path)
