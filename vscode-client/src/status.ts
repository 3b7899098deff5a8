// The status bar item: the state, and the keys saved.

import * as vscode from "vscode";
import type { Status } from "./protocol";
import type { Server, State } from "./server";
import { setting } from "./settings";

const NOT_RUNNING: Record<Exclude<State, "running">, Look> = {
  starting: { text: "$(loading~spin) foresay", tooltip: "foresay is starting" },
  paused: { text: "$(debug-pause) foresay paused", tooltip: "No ghosts, and nothing is learned" },
  stopped: { text: "$(error) foresay stopped", tooltip: "The log says why", warns: true },
};

interface Look {
  text: string;
  tooltip: string;
  warns?: boolean;
}

function running({ keysSaved, prompts, problem }: Status): Look {
  const saved = keysSaved.toLocaleString("en", { notation: "compact" });
  const inlineSuggest = vscode.workspace.getConfiguration("editor.inlineSuggest");
  const warning = inlineSuggest.get("enabled")
    ? problem
    : "No ghosts can show while editor.inlineSuggest.enabled is off";
  return {
    text: `$(${warning ? "warning" : "keyboard"}) foresay: ${saved} saved${
      setting("learn") ? "" : ", not learning"
    }`,
    tooltip:
      warning ??
      `Keys saved: ${keysSaved.toLocaleString()}\nPrompts stored: ${prompts.toLocaleString()}`,
    warns: Boolean(warning),
  };
}

export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem(
    "status",
    vscode.StatusBarAlignment.Right,
  );

  constructor(private readonly server: Server) {
    this.item.name = "foresay";
    this.item.command = "foresay.showMenu";
    this.item.show();
  }

  async refresh(): Promise<void> {
    // If the server dies before it answers, the change of state brings another refresh.
    const status =
      this.server.state === "running"
        ? await this.server.ask("status", {}).catch(() => undefined)
        : undefined;
    const { state } = this.server;
    const look = state === "running" ? status && running(status) : NOT_RUNNING[state];
    if (!look) return;
    this.item.text = look.text;
    this.item.tooltip = look.tooltip;
    this.item.backgroundColor = look.warns
      ? new vscode.ThemeColor("statusBarItem.warningBackground")
      : undefined;
  }

  dispose(): void {
    this.item.dispose();
  }
}
