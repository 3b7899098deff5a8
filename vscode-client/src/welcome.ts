// The one notice that prompts are learned.

import * as vscode from "vscode";
import { change, setting } from "./settings";

const SHOWN = "learningNoticeShown";

export async function welcomeOnce(context: vscode.ExtensionContext): Promise<void> {
  if (context.globalState.get(SHOWN) || !setting("learn")) return;
  await context.globalState.update(SHOWN, true);
  const isRemote = context.extension.extensionKind === vscode.ExtensionKind.Workspace;
  const choice = await vscode.window.showInformationMessage(
    "foresay learns from the prompts and commit messages you send. " +
      `They are stored on ${isRemote ? "the remote machine" : "this computer"} and go nowhere else.`,
    "Import My Past Prompts",
    "Turn Off Learning",
  );
  if (choice === "Import My Past Prompts") {
    await vscode.commands.executeCommand("foresay.importPrompts");
  }
  if (choice === "Turn Off Learning") await change("learn", false);
}
