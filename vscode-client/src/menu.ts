// The menu behind the status bar item.

import * as vscode from "vscode";
import type { State } from "./server";
import { change, setting } from "./settings";

const THRESHOLDS = [
  { name: "Strict", value: 0.9, description: "fewer ghosts, seldom wrong" },
  { name: "Default", value: null, description: "about nine in ten are right" },
  { name: "Eager", value: 0.65, description: "more keys saved, more wrong ghosts" },
];

interface Entry extends vscode.QuickPickItem {
  run?: () => Thenable<unknown>;
}

function heading(label: string): Entry {
  return { label, kind: vscode.QuickPickItemKind.Separator };
}

function command(label: string, name: string): Entry {
  return { label, run: () => vscode.commands.executeCommand(`foresay.${name}`) };
}

function entries(state: State): Entry[] {
  const upkeep = [
    command("$(refresh) Restart", "restart"),
    command("$(output) Show log", "showLog"),
  ];
  if (state === "paused") return [command("$(play) Resume", "togglePause")];
  const pause = command("$(debug-pause) Pause", "togglePause");
  if (state !== "running") return [...upkeep, pause];
  return [
    command("$(question) Why this suggestion?", "explainSuggestion"),
    command("$(trash) Forget this suggestion…", "forgetSuggestion"),
    heading(`threshold: ${setting("threshold") ?? "default"}`),
    ...THRESHOLDS.map(({ name, value, description }) => ({
      label: `$(${setting("threshold") === value ? "check" : "blank"}) ${name}`,
      description,
      run: () => change("threshold", value),
    })),
    heading("history"),
    command(
      setting("learn") ? "$(eye-closed) Pause learning" : "$(eye) Resume learning",
      "toggleLearning",
    ),
    command("$(inbox) Import my past prompts", "importPrompts"),
    command("$(history) Show what is stored", "showHistory"),
    heading(""),
    pause,
    ...upkeep,
  ];
}

export async function showMenu(state: State): Promise<void> {
  const entry = await vscode.window.showQuickPick(entries(state), { title: "foresay" });
  await entry?.run?.();
}
