import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import { test } from "./fixtures";
import { PROMPTS, THRESHOLD, TYPED } from "./phrase";
import type { Box } from "./workbench";

test("a sent prompt comes back as a ghost after a restart", async ({ machine, start }) => {
  machine.setSettings(THRESHOLD);
  const first = await start();
  const chat = await first.localChat();
  for (const prompt of PROMPTS.slice(0, 3)) {
    await first.send(chat, prompt);
    await expect.poll(() => machine.foresay("history")).toContain(prompt);
  }
  await first.page.close();
  await machine.quit();
  await expect.poll(() => machine.servers()).toEqual([]);

  const second = await start();
  const newChat = await second.chat();
  await newChat.summon(TYPED, "ern");
});

test("an erased draft and a short paste are not stored", async ({ machine, start }) => {
  const workbench = await start();
  const abandon = async (box: Box, draft: string, ...keys: string[]) => {
    await box.retype(draft);
    for (const key of keys) await box.press(key);
    await box.expectText("");
  };
  await abandon(await workbench.commitBox(), "an escaped draft.", "Escape");
  for (const open of [() => workbench.commitBox(), () => workbench.localChat()]) {
    const box = await open();
    for (const key of ["Backspace", "Delete", "Control+Backspace", "Control+x"]) {
      await abandon(box, `a draft lost to ${key}`, "Control+a", key);
    }
    await abandon(box, "undone", "Control+z");
  }

  await abandon(await workbench.commitBox(), "zq", "Control+a", "Control+x");
  const chat = await workbench.localChat();
  await chat.type("log in as ");
  await chat.press("Control+v");
  await chat.expectText("log in as zq");
  await chat.type(" today!");
  await chat.press("Shift+ArrowLeft");
  await chat.press("Backspace");
  await workbench.submit(chat, "log in as zq today");
  await expect.poll(() => machine.stored()).toEqual(["log in as\ntoday"]);
});

test("a commit's message is learned, and a file's text is not", async ({ machine, start }) => {
  machine.write(".gitconfig", "[user]\nname = Tests\nemail = tests@example.com\n");
  machine.write("project/diary.md", "");
  const git = (...args: string[]) =>
    execFileSync("git", args, { cwd: machine.workspace, env: machine.env, encoding: "utf8" });
  git("add", "diary.md");
  machine.setSettings({ "git.promptToSaveFilesBeforeCommit": "never" });
  const workbench = await start();

  const diary = await workbench.open("diary.md");
  await diary.retype("my private thoughts about the harbour");
  await diary.press("Control+s");
  await diary.retype("");
  await diary.press("Control+s");

  const box = await workbench.commitBox();
  await box.retype("Start a diary for the lighthouse");
  await box.press("Control+Enter");
  await expect.poll(() => machine.foresay("history")).toContain("Start a diary for the lighthouse");
  expect(git("log", "--format=%s")).toBe("Start a diary for the lighthouse\n");
  expect(machine.foresay("history")).not.toContain("private");
});
