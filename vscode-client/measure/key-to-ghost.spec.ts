import type { Locator } from "@playwright/test";
import { test } from "../test/fixtures";
import { GHOST, teach, TYPED } from "../test/phrase";
import { GHOST_SELECTOR } from "../test/workbench";

const SAMPLES = 40;

/** Milliseconds from the next key going down to a ghost entering the page, by the page's clock. */
function timeNextKey(editor: Locator) {
  return editor.evaluateHandle((element, selector) => {
    let pressed = NaN;
    element.addEventListener("keydown", (event) => (pressed = event.timeStamp), {
      capture: true,
      once: true,
    });
    const elapsed = new Promise<number>((resolve) => {
      const observer = new MutationObserver(() => {
        if (!element.querySelector(selector)) return;
        observer.disconnect();
        resolve(performance.now() - pressed);
      });
      observer.observe(element, { childList: true, subtree: true });
    });
    return { elapsed };
  }, GHOST_SELECTOR);
}

test("key to ghost", async ({ machine, start }) => {
  teach(machine);
  machine.write("project/notes.md", "");
  const workbench = await start();
  const places = {
    "Markdown file": () => workbench.open("notes.md"),
    "commit box": () => workbench.commitBox(),
    chat: () => workbench.chat(),
  };
  for (const [place, open] of Object.entries(places)) {
    const box = await open();
    await box.summon(TYPED, GHOST);
    const times: number[] = [];
    while (times.length < SAMPLES) {
      // Backspace clears the ghost, so the next one has to come from the server.
      await box.press("Backspace");
      await box.expectQuiet();
      const timer = await timeNextKey(box.editor);
      await box.type(TYPED.slice(-1));
      times.push(await timer.evaluate(({ elapsed }) => elapsed));
    }
    times.sort((a, b) => a - b);
    const at = (share: number) => Math.round(times[Math.floor(share * SAMPLES)] ?? NaN);
    console.log(`${place}: median ${at(0.5)} ms, p90 ${at(0.9)} ms, of ${SAMPLES} keys`);
  }
});
