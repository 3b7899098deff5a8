import { resolve } from "node:path";
import type { Locator } from "@playwright/test";
import { test } from "../test/fixtures";

const MARGIN = 8;

async function frameOf(element: Locator) {
  const frame = await element.boundingBox();
  if (!frame) throw new Error("The element is not on screen.");
  return frame;
}

test.use({ deviceScaleFactor: 2 });

test("the chat box, with the shipped model and no history", async ({ start }) => {
  const workbench = await start();
  const { page } = workbench;
  const chat = await workbench.chat();
  await workbench.run("Notifications: Clear All Notifications");
  const panel = page.locator(".part.auxiliarybar");
  const edge = (await frameOf(panel)).x - 1;
  await page.mouse.move(edge, 300);
  await page.mouse.down();
  await page.mouse.move(edge - 200, 300, { steps: 5 });
  await page.mouse.up();
  await chat.summon("write a python fun", "ction");

  const { x, y, width, height } = await frameOf(panel.locator(".chat-input-container"));
  // Catch the blinking cursor as it comes on.
  await chat.editor.locator(".cursor").waitFor({ state: "hidden" });
  await chat.editor.locator(".cursor").waitFor({ state: "visible" });
  await page.screenshot({
    path: resolve(__dirname, "../../docs/images/vscode-chat.png"),
    clip: { x: x - MARGIN, y: y - MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN },
  });
});
