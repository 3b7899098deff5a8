// Recent VS Code asks no provider for ghosts in chat unless Copilot's own chat completions are
// on. That switch is not ours to change, so we ask after each edit of the box.

import * as vscode from "vscode";
import type { Edit } from "./ghosts";
import { CHAT_SCHEMES } from "./places";

export function askForGhostsInChat(onDidEdit: vscode.Event<Edit>): vscode.Disposable {
  return onDidEdit(({ document }) => {
    if (!CHAT_SCHEMES.includes(document.uri.scheme) || !document.getText()) return;
    const settings = vscode.workspace.getConfiguration();
    if (settings.get("github.copilot.completions.chat.enabled") === true) return;
    if (settings.get("editor.inlineSuggest.enabled") === false) return;
    // Not explicit, so that this counts as typing: a snooze holds, for every provider.
    void vscode.commands.executeCommand("editor.action.inlineSuggest.trigger", { explicit: false });
  });
}
