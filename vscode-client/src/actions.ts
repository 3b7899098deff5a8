// What the user can ask about, add to, and erase from what foresay knows.

import * as vscode from "vscode";
import type { Ghosts } from "./ghosts";
import { showReport } from "./report";
import type { Server } from "./server";

const HISTORY_SHOWN = 1000;

const inform = vscode.window.showInformationMessage;

function prompts(count: number): string {
  return `${count.toLocaleString()} ${count === 1 ? "prompt" : "prompts"}`;
}

export class Actions {
  constructor(
    private readonly server: Server,
    private readonly ghosts: Ghosts,
  ) {}

  async explainSuggestion(): Promise<void> {
    const explanation = await this.explanation();
    if (explanation) showReport("Why this suggestion", explanation.report);
    else void inform("Type in chat, the commit box or a prose file first, then ask again.");
  }

  async forgetSuggestion(): Promise<void> {
    const text = await vscode.window.showInputBox({
      title: "Forget a phrase",
      prompt: "Every stored prompt that holds it is erased, and it is never suggested again.",
      value: (await this.explanation())?.phrase,
    });
    if (!text?.trim()) return;
    const { erased } = await this.server.ask("forget", { text });
    // The phrase is left out: a notice would render Markdown links in it.
    void inform(`foresay forgot the phrase, and erased ${prompts(erased)}.`);
  }

  async forgetEverything(): Promise<void> {
    const question = "Erase every prompt that foresay has stored? This cannot be undone.";
    if (!(await vscode.window.showWarningMessage(question, { modal: true }, "Erase"))) return;
    const { erased } = await this.server.ask("forget", { all: true });
    void inform(`foresay erased ${prompts(erased)}.`);
  }

  async importPrompts(): Promise<void> {
    const { taken, report } = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title: "Importing your past prompts" },
      () => this.server.ask("import", { from: "all" }),
    );
    void inform(`foresay imported ${prompts(taken)}.`, "Show Details").then((choice) => {
      if (choice) showReport("Imported prompts", report);
    });
  }

  async showHistory(): Promise<void> {
    const { path, entries } = await this.server.ask("history", { limit: HISTORY_SHOWN });
    const heading = `The latest ${prompts(entries.length)} in ${path}`;
    const texts = entries.toReversed().map(({ source, text }) => `[${source}] ${text}`);
    showReport("Stored prompts", [heading, ...texts].join("\n\n"));
  }

  private async explanation() {
    const asked = this.ghosts.lastAsked;
    if (!asked || asked.document.isClosed) return undefined;
    const { line, character } = asked.position;
    const textDocument = { uri: asked.document.uri.toString() };
    return this.server.ask("explain", { textDocument, position: { line, character } });
  }
}
