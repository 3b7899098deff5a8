// The `foresay` settings. Their defaults and descriptions are in package.json.

import * as vscode from "vscode";
import { fromHome } from "./paths";
import type { Place } from "./places";

interface Settings {
  enabled: boolean;
  threshold: number | null;
  learn: boolean;
  trailingSpace: boolean;
  project: boolean;
  places: Record<Place, boolean>;
  languages: string[];
  serverPath: string;
  model: string;
}

const section = () => vscode.workspace.getConfiguration("foresay");

export function setting<Key extends keyof Settings>(key: Key): Settings[Key] {
  // A workspace can turn learning off, but not on against the user's wish.
  const isRefused = key === "learn" && section().inspect(key)?.globalValue === false;
  return (isRefused ? false : section().get(key)) as Settings[Key];
}

/** Changes the user's setting, and the workspace's too if that would hide the change. */
export async function change<Key extends keyof Settings>(
  key: Key,
  value: Settings[Key],
): Promise<void> {
  await section().update(key, value, vscode.ConfigurationTarget.Global);
  if (setting(key) !== value) {
    await section().update(key, value, vscode.ConfigurationTarget.Workspace);
  }
}

/** The settings that the server reads. */
export function serverSettings() {
  return {
    threshold: setting("threshold"),
    learn: setting("learn"),
    trailingSpace: setting("trailingSpace"),
    project: setting("project"),
    model: setting("model") ? fromHome(setting("model")) : null,
  };
}
