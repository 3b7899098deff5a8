// How paths are written by people and laid out by Python, on POSIX and on Windows.

import { homedir } from "node:os";
import path from "node:path";

/** A path from a setting, made absolute. It starts from home, never from the workspace. */
export function fromHome(setting: string, home = homedir(), system = path): string {
  // Windows' "Copy as path" adds the quotes.
  const unquoted = setting.trim().replace(/^"(.*)"$/, "$1");
  return system.resolve(home, unquoted.replace(/^~(?=$|[/\\])/, "."));
}

/** Where a virtual environment keeps the program `name`. */
export function inEnvironment(environment: string, name: string, system = path): string {
  return system.sep === "\\"
    ? system.join(environment, "Scripts", `${name}.exe`)
    : system.join(environment, "bin", name);
}
