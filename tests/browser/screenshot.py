"""Retakes the picture in docs/playground.md: python -m tests.browser.screenshot"""

from pathlib import Path

from ..playground.running import playground
from .hosting import chromium

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "playground.png"
TAUGHT = "can you explain the difference between merge and rebase\n"
TYPED = "before you push, can you explain the differ"

with playground() as served, chromium() as browser:
    page = browser.new_page(viewport={"width": 1120, "height": 800})
    page.goto(served.url)
    for key in 2 * TAUGHT + TYPED:
        page.keyboard.type(key)
        page.wait_for_selector("body[aria-busy=false]")
    page.screenshot(path=PICTURE, full_page=True, caret="initial")
