import { expect } from "@playwright/test";
import { test } from "./fixtures";
import { GHOST, teach, TYPED } from "./phrase";
import type { Box, Workbench } from "./workbench";

const PLACES: Record<string, (workbench: Workbench) => Promise<Box>> = {
  "a file": (workbench) => workbench.open("notes.md"),
  chat: (workbench) => workbench.chat(),
  "inline chat": (workbench) => workbench.open("notes.md").then(() => workbench.inlineChat()),
  "the commit box": (workbench) => workbench.commitBox(),
};

/** Each starts with the ghost showing. Tab with no ghost is mapped to type `#`. */
const CASES: Record<string, (box: Box) => Promise<void>> = {
  "Ctrl+Right takes one word of three, and the others remain": async (box) => {
    await box.press("Control+ArrowRight");
    await box.expectText(`${TYPED}ern`);
    await box.expectGhost(" very gently");
  },
  "Esc dismisses, and Tab then does what the user mapped": async (box) => {
    await box.press("Escape");
    await box.expectQuiet();
    await box.press("Tab");
    await box.expectText(`${TYPED}#`);
  },
  "undo takes back only the accepted part": async (box) => {
    await box.press("Tab");
    await box.expectText(TYPED + GHOST);
    await box.press("Control+z");
    await box.expectText(TYPED);
  },
  "a space after an accepted trailing space is not doubled": async (box) => {
    await box.press("Tab");
    await box.type(" ");
    await box.type("and so on");
    await box.expectText(`${TYPED}${GHOST}and so on`);
  },
  "a second space, typed on purpose, stays": async (box) => {
    await box.press("Tab");
    await box.type("  x");
    await box.expectText(`${TYPED}${GHOST} x`);
  },
  "a letter along the ghost and Tab in one burst": async (box) => {
    await box.burst("e", "Tab");
    await box.expectText(TYPED + GHOST);
  },
  "another letter and Tab in one burst": async (box) => {
    await box.burst("q", "Tab");
    await box.expectText(`${TYPED}q#`);
  },
  "Backspace and Tab do not push the letter back": async (box) => {
    await box.press("Backspace");
    await box.expectQuiet();
    await box.press("Tab");
    await box.expectText(`${TYPED.slice(0, -1)}#`);
  },
};

for (const [place, open] of Object.entries(PLACES)) {
  test(`keys in ${place}`, async ({ machine, start }) => {
    teach(machine);
    const when = "textInputFocus && !inlineSuggestionVisible";
    machine.setKeys([{ key: "tab", command: "type", args: { text: "#" }, when }]);
    machine.write("project/notes.md", "");
    const workbench = await start();
    const box = await open(workbench);
    for (const [name, check] of Object.entries(CASES)) {
      await test.step(name, async () => {
        await box.summon(TYPED, GHOST);
        await check(box);
      });
    }
  });
}

test("Tab indents when there is no ghost, and saved keys are counted", async ({
  machine,
  start,
}) => {
  teach(machine);
  machine.write("project/notes.md", "");
  const workbench = await start();
  const box = await workbench.open("notes.md");
  await box.press("Tab");
  await box.expectText("    ");

  await box.summon(TYPED, GHOST);
  await box.press("Control+ArrowRight");
  await expect(workbench.status).toContainText(": 2 saved");
  await box.expectGhost(" very gently ");
  await box.press("Tab");
  await expect(workbench.status).toContainText(`: ${GHOST.length - 2} saved`);
});
