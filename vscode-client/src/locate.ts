// Which executable is the server: foresay.serverPath, then PATH, then the bundled wheel.

import { basename } from "node:path";
import type * as vscode from "vscode";
import { BundledServer } from "./install";
import { fromHome } from "./paths";
import { findAll, probe } from "./programs";
import { setting } from "./settings";

/** The server's path. The message of a failure tells the user what to do. */
export async function locateServer(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
): Promise<string> {
  async function firstThatRuns(candidates: string[]): Promise<string | undefined> {
    for (const candidate of candidates) {
      const version = await probe(candidate, ["--version"]);
      if (version?.startsWith("foresay ")) {
        log.info(`Using ${version.trim()} at ${candidate}`);
        return candidate;
      }
      log.warn(`Passing over ${candidate}: it does not answer --version as foresay does`);
    }
    return undefined;
  }

  const chosen = setting("serverPath").trim();
  if (chosen) {
    const isBareName = basename(chosen) === chosen;
    const server = await firstThatRuns(isBareName ? await findAll(chosen) : [fromHome(chosen)]);
    if (server) return server;
    throw new Error(
      `foresay.serverPath is ${chosen}, which is not a working foresay executable. ` +
        "Correct the setting, or clear it to use the bundled server.",
    );
  }

  const onPath = await firstThatRuns(await findAll("foresay"));
  if (onPath) return onPath;
  const bundled = await BundledServer.of(context, log);
  return (await firstThatRuns(await bundled.installed())) ?? (await bundled.install());
}
