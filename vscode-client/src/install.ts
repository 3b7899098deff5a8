// Installs the bundled wheel into the extension's own storage, with uv or Python.

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as vscode from "vscode";
import { inEnvironment } from "./paths";
import { findAll, probe, run } from "./programs";

const PYTHONS = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
/** Written into an environment last, so that an interrupted install is never used. */
const FINISHED = "finished";

type Command = [program: string, ...args: string[]];
type Installer = (environment: string, wheel: string) => { create: Command; fill: Command };

/** The ways to install that this computer has, fastest first. */
async function* installers(): AsyncGenerator<Installer> {
  const [uv] = await findAll("uv");
  if (uv) {
    yield (environment, wheel) => ({
      create: [uv, "venv", "--no-project", "--python", ">=3.11", environment],
      fill: [uv, "pip", "install", "--python", inEnvironment(environment, "python"), wheel],
    });
  }
  const python = await findPython();
  if (python) {
    yield (environment, wheel) => ({
      create: [python, "-I", "-m", "venv", environment],
      fill: [inEnvironment(environment, "python"), "-I", "-m", "pip", "install", wheel],
    });
  }
}

async function findPython(): Promise<string | undefined> {
  // Debian's Python cannot make an environment until python3-venv brings ensurepip.
  const check = "import sys, ensurepip; sys.exit(sys.version_info < (3, 11))";
  for (const name of PYTHONS) {
    for (const python of await findAll(name)) {
      if ((await probe(python, ["-I", "-c", check])) !== undefined) return python;
    }
  }
  return undefined;
}

/** Each install has a folder of its own, so that windows which start together do not collide. */
export class BundledServer {
  private constructor(
    private readonly wheel: string,
    private readonly storage: string,
    private readonly prefix: string,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  static async of(
    context: vscode.ExtensionContext,
    log: vscode.LogOutputChannel,
  ): Promise<BundledServer> {
    const dist = context.asAbsolutePath("dist");
    const name = (await readdir(dist)).find((file) => file.endsWith(".whl"));
    if (!name) throw new Error("This build has no bundled server. Set foresay.serverPath.");
    const wheel = join(dist, name);
    const digest = createHash("sha256")
      .update(await readFile(wheel))
      .digest("hex");
    const storage = join(context.globalStorageUri.fsPath, "servers");
    await mkdir(storage, { recursive: true });
    return new BundledServer(wheel, storage, `${digest.slice(0, 8)}-`, log);
  }

  /** The executables of finished installs of this very wheel. */
  async installed(): Promise<string[]> {
    return (await readdir(this.storage))
      .filter((name) => name.startsWith(this.prefix))
      .map((name) => join(this.storage, name))
      .filter((environment) => existsSync(join(environment, FINISHED)))
      .map((environment) => inEnvironment(environment, "foresay"));
  }

  async install(): Promise<string> {
    let remedy =
      "foresay needs uv, or Python 3.11 or later (on Debian and Ubuntu, with python3-venv). " +
      "Install one, then choose Retry.";
    for await (const installer of installers()) {
      const environment = await mkdtemp(join(this.storage, this.prefix));
      try {
        await this.installWith(installer, environment);
        await this.removeOtherVersions();
        return inEnvironment(environment, "foresay");
      } catch (error) {
        await rm(environment, { recursive: true, force: true, maxRetries: 3 });
        if (error instanceof Error && error.name === "AbortError") {
          throw new Error("foresay's server is not installed yet. Choose Retry to install it.", {
            cause: error,
          });
        }
        this.log.error(String(error));
        remedy =
          "foresay could not install its server, which needs a few packages from PyPI once. " +
          "Check your connection or proxy, then choose Retry. The log has the installer's error.";
      }
    }
    throw new Error(remedy);
  }

  private async installWith(installer: Installer, environment: string): Promise<void> {
    const { create, fill } = installer(environment, this.wheel);
    const location = vscode.ProgressLocation.Notification;
    const options = { location, title: "Installing foresay", cancellable: true };
    await vscode.window.withProgress(options, async (progress, token) => {
      const cancelled = new AbortController();
      token.onCancellationRequested(() => cancelled.abort());
      const step = async (message: string, [program, ...args]: Command) => {
        progress.report({ message });
        this.log.info(`Running ${[program, ...args].join(" ")}`);
        await run(program, args, cancelled.signal);
      };
      await step("making a Python environment", create);
      await step("fetching the server's dependencies", fill);
    });
    await writeFile(join(environment, FINISHED), "");
  }

  private async removeOtherVersions(): Promise<void> {
    for (const name of await readdir(this.storage)) {
      if (name.startsWith(this.prefix)) continue;
      // Windows refuses while another window still runs it. The next update tries again.
      await rm(join(this.storage, name), { recursive: true }).catch((error: unknown) =>
        this.log.warn(String(error)),
      );
    }
  }
}
