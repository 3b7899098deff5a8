import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test } from "./fixtures";
import { GHOST, PROMPTS, teach, THRESHOLD, TYPED } from "./phrase";

test("a threshold applies at once", async ({ machine, start }) => {
  teach(machine, { "foresay.threshold": 1 });
  const workbench = await start();
  const server = machine.servers();
  const box = await workbench.untitled();
  await box.retype(TYPED);
  await box.expectQuiet();

  await workbench.choose("Eager");
  await box.summon(TYPED, "ern");
  expect(machine.servers()).toEqual(server);
});

test("pause stops the server, and resume starts it", async ({ machine, start }) => {
  teach(machine);
  const workbench = await start();
  const box = await workbench.untitled();
  await workbench.choose("Pause");
  await expect(workbench.status).toContainText("paused");
  await expect.poll(() => machine.servers()).toEqual([]);
  await box.retype(TYPED);
  await box.expectQuiet();

  await workbench.choose("Resume");
  await workbench.expectRunning();
  await box.summon(TYPED, GHOST);
});

test("a suggestion is explained, and forgotten", async ({ machine, start }) => {
  teach(machine);
  const workbench = await start();
  const chat = await workbench.chat();
  await chat.summon(TYPED, GHOST);

  await workbench.choose("Why this suggestion?");
  await expect(workbench.report()).toContainText("ern very gently");

  await workbench.choose("Forget this suggestion…");
  const phrase = workbench.page.locator(".quick-input-box input");
  await expect(phrase).toHaveValue(/lantern very gently/);
  await phrase.press("Enter");
  await expect((await workbench.notices()).first()).toContainText(
    `erased ${PROMPTS.length} prompts`,
  );
  expect(machine.foresay("history")).not.toContain("lantern");
  await chat.retype(TYPED);
  await workbench.page.waitForTimeout(700);
  expect((await chat.read()).ghost).not.toContain("gently");
});

test("the first notice imports past prompts, and is shown once", async ({ machine, start }) => {
  const markup = "put <b>this</b> &amp; that in bold";
  const records = [...PROMPTS, markup].map((display, timestamp) =>
    JSON.stringify({ display, timestamp }),
  );
  machine.write(".claude/history.jsonl", records.join("\n"));
  machine.setSettings(THRESHOLD);
  const workbench = await start();
  await workbench.answer("foresay learns from", "Import My Past Prompts");
  await expect.poll(() => machine.foresay("history")).toContain(PROMPTS[0]);
  await expect((await workbench.notices()).first()).toContainText(
    `imported ${records.length} prompts`,
  );
  const box = await workbench.untitled();
  await box.summon(TYPED, GHOST);

  await workbench.choose("Show what is stored");
  await expect(workbench.report()).toContainText(markup);
  await workbench.run("foresay: Forget Everything");
  await workbench.page.getByRole("button", { name: "Erase", exact: true }).click();
  await expect.poll(() => machine.foresay("history")).not.toContain("lantern");

  await workbench.page.reload();
  await workbench.expectRunning();
  await expect((await workbench.notices()).filter({ hasText: "foresay" })).toHaveCount(0);
});

test("learning is turned off, whatever the workspace says, and on again", async ({
  machine,
  start,
}) => {
  const workspaceSettings = machine.write(
    "project/.vscode/settings.json",
    '{"foresay.learn": true}',
  );
  const workbench = await start();
  await workbench.answer("foresay learns from", "Turn Off Learning");
  await expect(workbench.status).toContainText("not learning");
  const chat = await workbench.localChat();
  await workbench.send(chat, "keep this one between us");
  expect(readFileSync(workspaceSettings, "utf8")).toContain("true");

  await workbench.choose("Resume learning");
  await expect(workbench.status).not.toContainText("not learning");
  await workbench.send(chat, "this one may be kept");
  await expect.poll(() => machine.foresay("history")).toContain("this one may be kept");
  expect(machine.foresay("history")).not.toContain("between us");
});
