import http.client
import json
import signal
import socket
from urllib.parse import urlsplit

import pytest

from foresay import Predictor
from foresay.store import Store
from foresay_server.playground.session import LONGEST_TEXT

from .running import RHYME, foresay, playground

JSON = {"Content-Type": "application/json"}
OPENING = RHYME.removesuffix("rbine")


@pytest.fixture(scope="module")
def url():
    with playground() as process:
        yield process.url


def fetch(url, path="", body=None, headers=JSON):
    address = urlsplit(url)
    connection = http.client.HTTPConnection(address.netloc, timeout=60)
    try:
        connection.request("GET" if body is None else "POST", address.path + path, body, headers)
        response = connection.getresponse()
        response.content = response.read()
        return response
    finally:
        connection.close()


def ask(url, session="a", **request):
    return json.loads(fetch(url, f"sessions/{session}", json.dumps(request)).content)


def ghost(url, before, session="a", threshold=0.5):
    return ask(url, session, method="suggest", before=before, after="", threshold=threshold)["text"]


def teach(url, session):
    return [ask(url, session, method="learn", text=RHYME) for _ in range(3)]


def test_it_serves_the_page_on_the_loopback_address(url):
    page = fetch(url)
    assert urlsplit(url).hostname == "127.0.0.1"
    assert b"<title>foresay playground</title>" in page.content
    assert page.getheader("Content-Security-Policy") == "frame-ancestors 'none'"
    assert fetch(url, "main.js?v=1").getheader("Content-Type").startswith("text/javascript")


@pytest.mark.parametrize("path", ["../server.py", "%2e%2e/server.py", "session.py", "worker.js"])
def test_it_serves_nothing_but_the_page(url, path):
    assert fetch(url, path).status == 404


@pytest.mark.parametrize("threshold", [0, 0.5, 0.9, 1])
def test_its_ghosts_are_the_librarys(url, threshold):
    text, predictor = "can you explain the difference between 🚀 and naïve", Predictor.load()
    prefixes = [text[:at] for at in range(len(text))]
    expected = [predictor.suggest(prefix, "", threshold).text for prefix in prefixes]
    assert [ghost(url, prefix, threshold=threshold) for prefix in prefixes] == expected


def test_the_explanation_follows_the_threshold_and_keeps_the_guess(url):
    reply = ask(url, method="inspect", before="write a python fun", after="", threshold=1)
    assert reply["explanation"]["ghost"] == ""
    assert reply["explanation"]["guess"].startswith("ction")
    assert reply["orders"][0]["words"][0]["text"] == "function"


def test_what_one_visit_teaches_is_its_own(url):
    assert teach(url, "teacher") == [{"learned": True}] * 3
    assert ghost(url, OPENING, "teacher").startswith("rbine")
    assert "rbine" not in ghost(url, OPENING, "other")


def test_a_secret_is_not_learned(url):
    secret = "the password is " + "-".join(["plum", "Otter", "77"])
    assert ask(url, method="learn", text=secret) == {"learned": False}


@pytest.mark.parametrize("body", [None, "{}"])
@pytest.mark.parametrize(
    "header",
    [
        {"Host": "other.test"},
        {"Host": "localhost.other.test"},
        {"Host": "127.0.0.1.other.test:80"},
        {"Host": ""},
        {"Host": "other.test", "Origin": "http://other.test"},
        {"Origin": "http://other.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_other_hosts_and_origins_are_refused(url, header, body):
    response = fetch(url, "sessions/a" if body else "", body, JSON | header)
    assert response.status == 403
    assert response.getheader("Access-Control-Allow-Origin") is None


def test_a_forwarded_port_on_localhost_is_served(url):
    headers = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
    assert fetch(url, headers=headers).status == 200


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Content-Type": "text/plain"}, 415),
        (JSON | {"Content-Length": "-1"}, 411),
        (JSON | {"Content-Length": "9" * 12}, 413),
    ],
)
def test_a_body_of_the_wrong_kind_or_size_is_not_read(url, headers, status):
    assert fetch(url, "sessions/a", "", headers).status == status


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"\xff{", "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("[]", "a request is"),
        ('{"method": "learn", "text": 3}', "a request is"),
        ('{"method": "suggest", "before": "a", "after": "", "threshold": NaN}', "from 0 to 1"),
        (json.dumps({"method": "learn", "text": "é" * (LONGEST_TEXT + 1)}), "at most 100,000"),
    ],
    ids=range(6),
)
def test_a_bad_request_gets_its_cause(url, body, cause):
    assert cause in json.loads(fetch(url, "sessions/a", body).content)["error"]
    assert ghost(url, "write a python fun").startswith("ction")


@pytest.mark.parametrize("text", ["\ud83d", "a \ud83d b", "\x00", "\x02 \x03", "中文 ", "a\r\n"])
def test_any_string_that_a_browser_can_hold_is_answered(url, text):
    assert "learned" in ask(url, "odd", method="learn", text=text)
    assert "orders" in ask(url, "odd", method="inspect", before=text, after=text, threshold=0)


def test_it_stores_and_logs_nothing_and_stops_cleanly(foresay_home):
    with playground() as process:
        teach(process.url, "a")
        fetch(process.url, "marmot")
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=60)
    assert process.returncode == 0
    assert output == ""
    assert not [word for word in ("marmot", "POST", "Traceback") if word in errors]
    assert not foresay_home.exists()


def test_the_stored_history_is_used_only_when_asked_and_never_changed():
    store = Store()
    for day in ("monday", "tuesday", "friday"):
        store.add(f"{RHYME} on {day}", "chat")
    stored = store.path.read_bytes()
    with playground() as process:
        assert "rbine" not in ghost(process.url, OPENING)
    with playground("--history") as process:
        assert ghost(process.url, OPENING).startswith("rbine")
        assert json.loads(fetch(process.url, "overview.json").content)["stored_prompts"] == 3
        teach(process.url, "a")
        guessed = f"http://{urlsplit(process.url).netloc}/"
        assert fetch(guessed).status == fetch(guessed, "sessions/a", "{}").status == 403
    assert store.path.read_bytes() == stored


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = foresay("playground", "--port", port)
    assert result.returncode == 1
    assert f"cannot listen on port {port}" in result.stderr
