// Run by `python -m benchmarks vscode`, which writes the job and reads the results.

import { readFileSync, writeFileSync } from "node:fs";
import { expect, type Locator } from "@playwright/test";
import { test } from "../test/fixtures";
import { GHOST, teach, TYPED } from "../test/phrase";
import { type Box, GHOST_SELECTOR } from "../test/workbench";

interface Job {
  keys: number;
  /** The description and the text of each file to type in. */
  files: [string, string][];
  /** Where to write each place's times, in seconds. */
  results: string;
}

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

async function timeKeys(box: Box, keys: number): Promise<number[]> {
  await box.press("Control+End");
  // A server that has just started is still reading its history, or the file.
  await expect(async () => {
    await box.type(` ${TYPED}`);
    await box.expectGhost(GHOST, 5_000);
  }).toPass({ timeout: 90_000 });
  const seconds: number[] = [];
  while (seconds.length < keys) {
    // Backspace clears the ghost, so the next one has to come from the server.
    await box.press("Backspace");
    await box.expectQuiet();
    const timer = await timeNextKey(box.editor);
    await box.type(TYPED.slice(-1));
    seconds.push((await timer.evaluate(({ elapsed }) => elapsed)) / 1000);
  }
  return seconds;
}

test("key to ghost", async ({ machine, start }) => {
  const job = JSON.parse(readFileSync(process.env.FORESAY_BENCHMARK ?? "", "utf8")) as Job;
  teach(machine);
  const workbench = await start();
  const times: Record<string, number[]> = {
    "the commit box": await timeKeys(await workbench.commitBox(), job.keys),
    "the chat box": await timeKeys(await workbench.chat(), job.keys),
  };
  // Not Markdown: with a huge file of that, VS Code stalls for seconds at a time.
  for (const [number, [description, text]] of job.files.entries()) {
    machine.write(`project/notes-${number}.txt`, text);
    times[description] = await timeKeys(await workbench.open(`notes-${number}.txt`), job.keys);
  }
  writeFileSync(job.results, JSON.stringify(times));
});
