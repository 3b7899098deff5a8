import { expect } from "@playwright/test";
import { test } from "./fixtures";
import { GHOST, teach, TYPED } from "./phrase";
import type { Box } from "./workbench";

async function expectGhostAndTab(box: Box): Promise<void> {
  await box.summon(TYPED, GHOST);
  await box.press("Tab");
  await box.expectText(TYPED + GHOST);
}

async function expectNoGhost(box: Box): Promise<void> {
  await box.retype(TYPED);
  await box.expectQuiet();
}

test("every place has ghosts by default, and source files have none", async ({
  machine,
  start,
}) => {
  teach(machine);
  const settings = machine.settings();
  const prose = ["notes.md", "notes.txt", "a.prompt.md", "a.instructions.md", "COMMIT_EDITMSG"];
  const source = ["main.py", "unknown.zig"];
  for (const name of [...prose, ...source]) machine.write(`project/${name}`, "");
  const workbench = await start();

  for (const name of prose) {
    await test.step(name, async () => expectGhostAndTab(await workbench.open(name)));
  }
  for (const name of source) {
    await test.step(name, async () => expectNoGhost(await workbench.open(name)));
  }
  await test.step("inline chat", async () => expectGhostAndTab(await workbench.inlineChat()));
  await test.step("commit box", async () => expectGhostAndTab(await workbench.commitBox()));
  await test.step("chat", async () => expectGhostAndTab(await workbench.chat()));
  expect(machine.settings()).toEqual(settings);
});

test("a place can be switched off, and a language added", async ({ machine, start }) => {
  teach(machine, {
    "foresay.places.chat": false,
    "foresay.places.markdown": false,
    "foresay.languages": ["latex"],
  });
  for (const name of ["notes.md", "paper.tex"]) machine.write(`project/${name}`, "");
  const workbench = await start();
  await expectGhostAndTab(await workbench.open("paper.tex"));
  await expectNoGhost(await workbench.open("notes.md"));
  await expectNoGhost(await workbench.chat());
});

test("an untitled buffer works with no folder open", async ({ machine, start }) => {
  teach(machine);
  const workbench = await start({ folder: false });
  await expectGhostAndTab(await workbench.untitled());
});
