// A throwaway computer for one test: a home folder, a workspace, and VS Code served from them.

import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { expect } from "@playwright/test";
import which from "which";
import { name, version } from "../package.json";

const REPOSITORY = resolve(__dirname, "../..");
export const FORESAY = join(REPOSITORY, ".venv/bin/foresay");

const QUIET_EDITOR = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.enableExperiments": false,
  "telemetry.telemetryLevel": "off",
  "extensions.autoCheckUpdates": false,
  "json.schemaDownload.enable": false,
  "workbench.hover.delay": 600_000, // a tooltip would cover what is clicked next
  "workbench.reduceMotion": "on",
  "files.autoSave": "off",
  "files.hotExit": "off",
};

const KEYS = [
  // The default kind of chat on 1.151 sends nothing without a Copilot account.
  { key: "f6", command: "workbench.action.chat.newLocalChat" },
];

export function kill(id: number): void {
  try {
    process.kill(id, "SIGKILL");
  } catch {
    // It has just ended by itself.
  }
}

export class Machine {
  // Every path has a space in it, as on many real computers.
  readonly home = fs.mkdtempSync(join(tmpdir(), "foresay home "));
  readonly workspace = join(this.home, "project");
  readonly userData = join(this.home, "data");
  /** PATH holds only what `putOnPath` adds. */
  private readonly bin = join(this.home, "bin");
  readonly env: NodeJS.ProcessEnv = {
    HOME: this.home,
    PATH: this.bin,
    FORESAY_HOME: join(this.home, "foresay"),
    EXTENSIONS_GALLERY: "{}",
    VSCODE_CLI: "1", // or a login shell would put the real PATH back
  };
  private readonly launcher: string;
  private address?: Promise<string>;

  constructor(codeServer: string) {
    const install = join(REPOSITORY, ".ci/install-vscode");
    this.launcher = execFileSync(install, [codeServer], { encoding: "utf8" }).trim();
    for (const program of ["bash", "sh", "git", "ps"]) this.putOnPath(program);
    execFileSync("git", ["init", "--quiet", "--initial-branch=main", this.workspace]);
    const assistant = join(this.userData, "extensions/tests.assistant-1.0.0");
    fs.cpSync(join(__dirname, "assistant"), assistant, { recursive: true });
    this.setSettings({});
    this.setKeys([]);
  }

  putOnPath(program: string, target = which.sync(program)): void {
    fs.mkdirSync(this.bin, { recursive: true });
    fs.symlinkSync(target, join(this.bin, program));
  }

  /** Writes a file under the home folder. */
  write(path: string, text: string, mode = 0o644): string {
    const file = join(this.home, path);
    fs.mkdirSync(dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { mode });
    return file;
  }

  setSettings(settings: object): void {
    this.write("data/User/settings.json", JSON.stringify({ ...QUIET_EDITOR, ...settings }));
  }

  setKeys(keys: object[]): void {
    this.write("data/User/keybindings.json", JSON.stringify([...KEYS, ...keys]));
  }

  /** The user's settings that are not the tests' own. */
  settings(): object {
    const text = fs.readFileSync(join(this.userData, "User/settings.json"), "utf8");
    const entries = Object.entries(JSON.parse(text) as object);
    return Object.fromEntries(entries.filter(([key]) => !(key in QUIET_EDITOR)));
  }

  /** Runs the foresay command on this machine's history. */
  foresay(...args: string[]): string {
    return execFileSync(FORESAY, args, { env: this.env, encoding: "utf8" });
  }

  stored(): string[] {
    const lines = this.foresay("history", "--json").split("\n").filter(Boolean);
    return lines.map((line) => (JSON.parse(line) as { text: string }).text);
  }

  /** The ids of this machine's processes whose command line matches. */
  processes(command: RegExp): number[] {
    return fs.readdirSync("/proc").flatMap((id) => {
      try {
        const words = (file: string) => fs.readFileSync(`/proc/${id}/${file}`, "utf8").split("\0");
        const isOurs = words("environ").includes(`HOME=${this.home}`);
        return isOurs && command.test(words("cmdline").join(" ")) ? [Number(id)] : [];
      } catch {
        return []; // not a process, or one that has just ended
      }
    });
  }

  servers(): number[] {
    return this.processes(/foresay serve/);
  }

  /** The address of VS Code, which is started with the packaged extension if need be. */
  serve(): Promise<string> {
    return (this.address ??= this.launch());
  }

  private async launch(): Promise<string> {
    const folders = ["--user-data-dir", this.userData];
    const vsix = resolve(__dirname, `../${name}-${version}.vsix`);
    execFileSync(this.launcher, [...folders, "--install-extension", vsix], { env: this.env });
    const flags = ["--auth=none", "--bind-addr=127.0.0.1:0", "--disable-workspace-trust"];
    const offline = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"];
    const editor = spawn(this.launcher, [...folders, ...flags, ...offline], {
      env: this.env,
      stdio: ["ignore", "pipe", "ignore"],
    });
    for await (const line of createInterface(editor.stdout)) {
      const address = /listening on (http:\S+)/.exec(line)?.[1];
      if (!address) continue;
      editor.stdout.resume();
      return address;
    }
    throw new Error("code-server ended before it listened");
  }

  /** Kills VS Code. Its extension hosts, which start the servers, get no chance to tidy up. */
  async quit(): Promise<void> {
    this.address = undefined;
    await expect.poll(() => this.processes(/code-server/).map(kill)).toEqual([]);
  }

  async destroy(): Promise<void> {
    await this.quit();
    this.processes(/./).forEach(kill);
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
  }
}
