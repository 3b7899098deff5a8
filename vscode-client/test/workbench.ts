// VS Code's window, as a person uses it: by keys and clicks.

import { expect, type Locator, type Page } from "@playwright/test";

export const GHOST_SELECTOR = ".ghost-text-decoration, .ghost-text-decoration-preview";
const CHAT = '.part.auxiliarybar .monaco-editor[data-uri^="chatSessionInput:"]';

/** Somewhere to type: a file's editor, or a box. */
export class Box {
  constructor(readonly editor: Locator) {}

  /** Key by key, because the server takes anything longer for a paste. */
  async type(text: string): Promise<void> {
    await this.editor.page().keyboard.type(text);
  }

  async press(key: string): Promise<void> {
    await this.editor.page().keyboard.press(key);
  }

  /** Sends the keys without waiting for the editor between them. */
  async burst(...keys: string[]): Promise<void> {
    const { keyboard } = this.editor.page();
    await Promise.all(keys.map((key) => keyboard.down(key)));
    for (const key of keys) await keyboard.up(key);
  }

  async focus(): Promise<void> {
    await this.editor.locator(".native-edit-context").focus();
    await expect(this.editor).toHaveClass(/\bfocused\b/);
  }

  /** Empties the box and types `text`. */
  async retype(text: string): Promise<void> {
    await this.focus();
    await this.press("Control+a");
    await this.press("Backspace");
    await this.type(text);
    await this.expectText(text);
  }

  /** What is on screen, split into real text and ghost. */
  read(): Promise<{ text: string; ghost: string }> {
    return this.editor.locator(".view-lines").evaluate((lines, ghostSelector) => {
      const spans = [...lines.querySelectorAll(".view-line > span > span")];
      const join = (isGhost: boolean) =>
        spans
          .filter((span) => span.matches(ghostSelector) === isGhost)
          .map((span) => span.textContent.replaceAll("\u00a0", " "))
          .join("");
      return { text: join(false), ghost: join(true) };
    }, GHOST_SELECTOR);
  }

  async expectText(text: string): Promise<void> {
    await expect.poll(async () => (await this.read()).text).toBe(text);
  }

  async expectGhost(start: string, timeout?: number): Promise<void> {
    await expect
      .poll(async () => (await this.read()).ghost.slice(0, start.length), { timeout })
      .toBe(start);
  }

  /** Types until the ghost shows: a server that has just started is still reading its history. */
  async summon(typed: string, ghost: string): Promise<void> {
    await expect(async () => {
      await this.retype(typed);
      await this.expectGhost(ghost, 5_000);
    }).toPass({ timeout: 90_000 });
  }

  /** Silence has no event to wait for. A slow machine can only make this pass. */
  async expectQuiet(): Promise<void> {
    await this.editor.page().waitForTimeout(700);
    await expect(this.editor.locator(GHOST_SELECTOR)).toHaveCount(0);
  }
}

export class Workbench {
  readonly status: Locator;
  private readonly quickInput: Locator;

  constructor(
    readonly page: Page,
    private readonly folder: string,
  ) {
    this.status = page.locator('[id="foresay.foresay.status"]');
    this.quickInput = page.locator(".quick-input-widget");
  }

  async expectRunning(): Promise<void> {
    await expect(this.status).toContainText("saved", { timeout: 180_000 });
  }

  /** Answers the notice that holds `text`. */
  async answer(text: string, button: string): Promise<void> {
    const notice = (await this.notices()).filter({ hasText: text });
    await notice.getByRole("button", { name: button }).click();
  }

  /** Opens the list of notices, which unlike their toasts does not time out. */
  async notices(): Promise<Locator> {
    const list = this.page.locator(".notifications-center");
    if (!(await list.isVisible())) await this.page.locator('[id="status.notifications"]').click();
    await expect(list).toBeVisible();
    return list.locator(".notification-list-item");
  }

  report(): Locator {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame").locator("pre");
  }

  async run(command: string): Promise<void> {
    await this.pick(`>${command}`, command);
  }

  async choose(menuEntry: string): Promise<void> {
    await this.clickRow(menuEntry, async () => {
      await this.status.click();
      // Rows are reused from picker to picker. A highlight shows that these are the menu's own.
      await this.quickInput.locator("input[type=text]").fill(menuEntry, { timeout: 10_000 });
      await this.quickInput
        .locator(".highlight", { hasText: menuEntry })
        .first()
        .waitFor({ timeout: 10_000 });
    });
  }

  async open(name: string): Promise<Box> {
    await this.pick(`${this.folder}/${name}`, name);
    return this.box(`.editor-instance .monaco-editor[data-uri$="/${name}"]`);
  }

  async untitled(): Promise<Box> {
    await this.run("File: New Untitled Text File");
    return this.box('.editor-instance .monaco-editor[data-uri^="untitled:"]');
  }

  async chat(): Promise<Box> {
    await this.run("Chat: Open Chat");
    // The box is reset when its session has loaded, which is when this label appears.
    await expect(this.chatKind(/^(Local|Copilot)$/)).toBeVisible();
    return this.box(CHAT);
  }

  /** A chat with the tests' own assistant, to which prompts can be sent. */
  async localChat(): Promise<Box> {
    await this.chat();
    if (!(await this.chatKind("Local").isVisible())) await this.page.keyboard.press("F6");
    await expect(this.chatKind("Local")).toBeVisible();
    return this.box(CHAT);
  }

  async send(chat: Box, prompt: string): Promise<void> {
    await chat.retype(prompt);
    await this.submit(chat, prompt);
  }

  /** Sends the `prompt` that is in the box. */
  async submit(chat: Box, prompt: string): Promise<void> {
    // Enter does nothing while the last reply is still coming.
    await expect(async () => {
      await chat.press("Enter");
      await expect(this.page.locator(".interactive-request", { hasText: prompt })).toBeVisible({
        timeout: 5_000,
      });
    }).toPass({ timeout: 90_000 });
  }

  async inlineChat(): Promise<Box> {
    await this.page.keyboard.press("Control+i");
    return this.box('.part.editor .monaco-editor[data-uri^="chatSessionInput:"]');
  }

  async commitBox(): Promise<Box> {
    await this.run("Source Control: Focus on Changes View");
    return this.box('.monaco-editor[data-uri^="vscode-scm:"]');
  }

  private chatKind(name: string | RegExp): Locator {
    return this.page.locator(".part.auxiliarybar .chat-input-picker-label", { hasText: name });
  }

  private async box(selector: string): Promise<Box> {
    const box = new Box(this.page.locator(selector));
    await box.focus();
    return box;
  }

  private async pick(query: string, label: string): Promise<void> {
    await this.clickRow(label, async () => {
      await this.page.keyboard.press("F1");
      await this.quickInput.locator("input[type=text]").fill(query, { timeout: 10_000 });
    });
  }

  /** A view that takes the focus as it loads closes the picker, so this tries again. */
  private async clickRow(label: string, openPicker: () => Promise<void>): Promise<void> {
    const name = this.page.locator(".label-name").getByText(label, { exact: true });
    const row = this.quickInput.locator(".monaco-list-row", { has: name }).first();
    await expect(async () => {
      await openPicker();
      await row.click({ timeout: 10_000 });
    }).toPass({ timeout: 90_000 });
  }
}
