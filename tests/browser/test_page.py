"""The one page, both served and exported."""

import shutil

import pytest
from playwright.sync_api import expect

from foresay import DEFAULT_THRESHOLD, Predictor
from foresay.compiled.model import Model
from foresay.views.summary import summarize

from ..playground.running import RHYME, measure, playground, small_model
from .hosting import hosted

SURE = "write a python fun"
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
DESKTOP = {"width": 1200, "height": 900}


@pytest.fixture(scope="module", params=["served", "exported"])
def opened(request, visit):
    with playground() as process:
        url = process.url if request.param == "served" else request.getfixturevalue("site")
        with visit(url, has_touch=True) as page:
            expect(page.locator("#status")).to_contain_text("Running")
            yield page


@pytest.fixture
def page(opened):
    """Pyodide starts once, so the tests share a page. Each must leave no fault."""
    opened.set_viewport_size(DESKTOP)
    opened.emulate_media(color_scheme="light")
    opened.fill("#threshold", f"{DEFAULT_THRESHOLD:.2g}")
    opened.fill("#prompt", "")
    opened.faults.clear()
    yield opened
    assert opened.faults == []
    assert [url for url in opened.requests if not url.startswith(opened.url)] == []


def settle(page):
    # The browser reports a moved cursor a moment after the key.
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")


def ghost(page):
    settle(page)
    return page.text_content("#ghost")


def write(page, text):
    page.keyboard.type(text)
    return ghost(page)


def teach(page, text):
    for _ in range(3):
        page.fill("#prompt", text)
        page.keyboard.press("Enter")


def test_tab_takes_the_ghost_and_undo_takes_back_only_that(page):
    shown = write(page, SURE)
    assert shown.startswith("ction")
    page.keyboard.press("Tab")
    assert page.input_value("#prompt") == SURE + shown
    page.keyboard.press("Control+z")
    assert page.input_value("#prompt") == SURE


def test_a_letter_and_tab_in_one_burst_never_take_stale_text(page):
    burst = """letter => {
        document.execCommand("insertText", false, letter);
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "Tab" }));
    }"""
    shown = write(page, SURE)
    page.evaluate(burst, "c")
    assert page.input_value("#prompt") == SURE + shown
    page.fill("#prompt", SURE)
    settle(page)
    page.evaluate(burst, "k")
    assert page.input_value("#prompt") == SURE + "k"


@pytest.mark.parametrize("key", ["Escape", "Backspace", "Shift+ArrowLeft"])
def test_without_a_ghost_tab_moves_on(page, key):
    assert write(page, SURE + "c")
    page.keyboard.press(key)
    expect(page.locator("#ghost")).to_have_text("")
    assert ghost(page) == ""
    text = page.input_value("#prompt")
    page.keyboard.press("Tab")
    expect(page.locator("#send")).to_be_focused()
    assert page.input_value("#prompt") == text


def test_no_ghost_shows_until_an_input_method_has_finished(page):
    write(page, SURE[:-1])
    protocol = page.context.new_cdp_session(page)
    protocol.send("Input.imeSetComposition", {"text": "n", "selectionStart": 1, "selectionEnd": 1})
    assert (ghost(page), page.input_value("#prompt")) == ("", SURE)
    protocol.send("Input.insertText", {"text": "n"})
    assert ghost(page).startswith("ction")


def test_a_ghost_in_mid_line_goes_in_at_the_cursor(page):
    page.fill("#prompt", SURE[:-1] + " 🚀 now")
    for _ in " 🚀 now":
        page.keyboard.press("ArrowLeft")
    shown = write(page, "n")
    assert shown.startswith("ction")
    page.keyboard.press("Tab")
    assert page.input_value("#prompt") == f"{SURE}{shown} 🚀 now"


def test_the_slider_silences_the_ghost_and_the_guess_remains(page):
    write(page, SURE)
    page.focus("#threshold")
    page.keyboard.press("End")
    assert ghost(page) == ""
    assert page.text_content("#threshold-value") == "1.00"
    assert page.text_content("#state") == "quiet"
    assert page.text_content("#guess").startswith("ction")


def test_each_key_shows_its_confidence_latency_and_evidence(page):
    write(page, SURE)
    confidence = Predictor.load().suggest(SURE).confidence
    assert float(page.text_content("#confidence").strip(">%")) == pytest.approx(
        100 * confidence, abs=3
    )
    assert page.text_content("#latency").endswith(" ms")
    assert page.locator("#confidence-chart rect").last.get_attribute("class") == "shown"
    assert page.locator("#contexts .row").count() >= 3
    expect(page.locator("#contexts li code").first).to_have_text("function")
    expect(page.locator("#explanation dt").first).to_contain_text("model")


def test_enter_teaches_and_a_ghost_can_be_taken_by_the_word(page):
    page.fill("#threshold", "0.5")
    teach(page, RHYME)
    assert write(page, "the quick marmot na").startswith("ps beside the")
    assert "history" in page.text_content("#explanation")
    page.keyboard.press("Control+ArrowRight")
    assert page.input_value("#prompt") == "the quick marmot naps"
    assert ghost(page).startswith(" beside the")


def test_typed_markup_stays_text(page):
    page.fill("#threshold", "0.3")
    teach(page, MARKUP)
    assert write(page, MARKUP.partition("<b>")[0]).startswith("<b>")
    page.fill("#prompt", MARKUP)
    settle(page)
    assert page.text_content("#before") == MARKUP
    assert page.locator("main img, #mirror b").count() == 0


def test_too_long_a_text_is_refused_and_the_page_recovers(page):
    page.fill("#prompt", "word " * 20_001)
    expect(page.locator("#problem")).to_contain_text("at most 100,000 characters")
    page.fill("#prompt", SURE)
    assert ghost(page).startswith("ction")
    expect(page.locator("#problem")).to_be_hidden()


def test_the_summary_is_the_models(page):
    summary = summarize(Model(), 12)
    assert f"{summary['words']:,}" in page.text_content("#facts")
    words = page.locator("#commonest code").all_text_contents()
    assert words == [word["text"] for word in summary["commonest"][0]]


def test_it_fits_a_phone_and_works_by_touch(page):
    page.set_viewport_size({"width": 320, "height": 640})
    page.fill("#prompt", "antidisestablishmentarianism" * 4 + "\n\n" + "so " * 40 + SURE)
    shown = ghost(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert page.eval_on_selector("#prompt", "box => box.scrollHeight === box.clientHeight")
    page.tap("#accept")
    assert shown and page.input_value("#prompt").endswith(SURE + shown)
    expect(page.locator("#prompt")).to_be_focused()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_has_enough_contrast(page, scheme):
    page.emulate_media(color_scheme=scheme)

    def luminance(selector, style):
        colour = page.eval_on_selector(selector, f"element => getComputedStyle(element).{style}")
        channels = (int(part) / 255 for part in colour.strip("rgb()").split(","))
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return sum(c * weight for c, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    card = luminance("#composer", "backgroundColor")
    assert (card < 0.5) == (scheme == "dark")
    for selector in ("#prompt", "#ghost", "#verdict"):
        darker, lighter = sorted([card, luminance(selector, "color")])
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5  # WCAG AA


def test_the_curve_is_drawn_only_from_a_measurement(visit, tmp_path):
    model = small_model(tmp_path)
    with playground("--model", model) as process, visit(process.url) as page:
        expect(page.locator("#curve")).to_contain_text("has not been measured")
    curve, report = measure(model, tmp_path)
    with playground("--model", model, "--curve", curve) as process, visit(process.url) as page:
        expect(page.locator("#curve .precision circle")).to_have_count(len(report["thresholds"]))
        page.fill("#threshold", "0")
        lowest = report["thresholds"][0]
        expect(page.locator("#curve")).to_contain_text(f"At threshold {lowest['threshold']:.2f}")
        assert "3 texts from held-out.txt" in page.text_content("#curve")
        assert page.faults == []


def test_a_stopped_server_is_reported(visit):
    with playground() as process, visit(process.url) as page:
        settle(page)
        process.kill()
        process.wait()
        page.keyboard.type("keep this\n")
        expect(page.locator("#problem")).to_contain_text("The server has stopped")
        expect(page.locator("#prompt")).to_have_value("keep this")


def test_a_file_missing_from_an_export_is_named(visit, exported, tmp_path):
    shutil.copytree(exported, tmp_path / "site", ignore=shutil.ignore_patterns("*.wasm"))
    with hosted(tmp_path / "site") as url, visit(url) as page:
        expect(page.locator("#problem")).to_contain_text("pyodide.asm.wasm")
