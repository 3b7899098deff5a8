import pytest
from playwright.sync_api import expect

from ..playground.running import foresay
from .hosting import PYODIDE, chromium, hosted

PATIENCE = 120_000  # milliseconds; Pyodide starts slowly on a busy machine

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "a folder"
    result = foresay("export", "web", "-o", folder, "--pyodide", PYODIDE)
    assert result.returncode == 0, result.stderr
    return folder


@pytest.fixture(scope="session")
def site(exported):
    """The export's address, which is not the root of its server."""
    (exported.parent / "index.html").write_text("<!doctype html><title>An app</title>")
    with hosted(exported.parent) as url:
        yield f"{url}a%20folder/"


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def visit(browser):
    """Opens a page, which notes its `faults` and its `requests`."""

    def open_page(url, **options):
        page = browser.new_page(**options)
        page.set_default_timeout(PATIENCE)
        page.faults, page.requests = [], []
        page.on("pageerror", lambda error: page.faults.append(error.message))
        page.on("console", lambda line: line.type == "error" and page.faults.append(line.text))
        page.context.on("request", lambda request: page.requests.append(request.url))
        page.goto(url)
        return page

    return open_page
