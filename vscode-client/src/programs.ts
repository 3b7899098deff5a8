// Finding and running other programs. None runs in the workspace, whose files (.python-version,
// uv.toml, a module of the right name) could otherwise choose what is executed.

import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { promisify } from "node:util";
import which from "which";

/** Every program called `name` on PATH, then in the folder that uv and pipx install to. */
export async function findAll(name: string): Promise<string[]> {
  const folders = [...(process.env.PATH ?? "").split(delimiter), join(homedir(), ".local", "bin")];
  const path = folders.filter((folder) => isAbsolute(folder)).join(delimiter);
  // The types miss that `nothrow` gives null together with `all`.
  const found = (await which(name, { path, all: true, nothrow: true })) as string[] | null;
  return found ?? [];
}

/** Runs a program to its end and gives its output. The error of a failure holds its stderr. */
export async function run(program: string, args: string[], signal?: AbortSignal): Promise<string> {
  const options = { cwd: homedir(), windowsHide: true, signal };
  return (await promisify(execFile)(program, args, options)).stdout;
}

/** What a program prints for a quick question, or undefined if it fails or hangs. */
export function probe(program: string, args: string[]): Promise<string | undefined> {
  return run(program, args, AbortSignal.timeout(60_000)).catch(() => undefined);
}
