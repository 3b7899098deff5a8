// The life of the server process: starting, stopping, and restarting after a crash.

import { homedir } from "node:os";
import * as vscode from "vscode";
import {
  CloseAction,
  DidChangeConfigurationNotification,
  ErrorAction,
  ExecuteCommandRequest,
  LanguageClient,
  type Middleware,
} from "vscode-languageclient/node";
import { locateServer } from "./locate";
import { documentSelector } from "./places";
import type { Commands } from "./protocol";
import { serverSettings, setting } from "./settings";

const CRASH_LIMIT = 5;
const CRASH_MINUTES = 3;

export type State = "starting" | "running" | "paused" | "stopped";

/** The library raises up to three notices for one failure. We log those and raise one. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

export class Server {
  state: State = "starting";
  private readonly stateChanged = new vscode.EventEmitter<State>();
  readonly onDidChangeState = this.stateChanged.event;
  private client?: LanguageClient;
  private crashTimes: number[] = [];
  private lastLaunch = Promise.resolve();

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
    private readonly middleware: Middleware,
  ) {}

  /** Brings the process in line with the settings, and forgives earlier crashes. */
  restart(): Promise<void> {
    this.crashTimes = [];
    // A server that hangs as it starts would hold up the queue for ever.
    if (this.state === "starting") this.client?.serverProcess?.kill();
    return this.queueLaunch();
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // This rejects if the process hangs or has died, and the library then kills what is left.
    await client?.dispose().catch((error: unknown) => this.log.warn(String(error)));
  }

  async sendSettings(): Promise<void> {
    await this.lastLaunch;
    const settings = { foresay: serverSettings() };
    await this.client?.sendNotification(DidChangeConfigurationNotification.type, { settings });
  }

  async ask<Name extends keyof Commands>(
    name: Name,
    argument: Parameters<Commands[Name]>[0],
  ): Promise<ReturnType<Commands[Name]>> {
    await this.lastLaunch;
    if (!this.client) throw new Error(`foresay is ${this.state}. Start it from the status bar.`);
    const request = { command: `foresay.${name}`, arguments: [argument] };
    const reply: unknown = await this.client.sendRequest(ExecuteCommandRequest.type, request);
    return reply as ReturnType<Commands[Name]>;
  }

  /** One launch at a time, so that quick changes of settings never leave two servers. */
  private queueLaunch(): Promise<void> {
    this.lastLaunch = this.lastLaunch.then(() =>
      this.launch().catch((error: unknown) => void this.giveUp((error as Error).message)),
    );
    return this.lastLaunch;
  }

  private async launch(): Promise<void> {
    this.enter(setting("enabled") ? "starting" : "paused");
    await this.stop();
    if (this.state === "paused") return;
    const client = this.createClient(await locateServer(this.context, this.log));
    this.client = client;
    await client.start().catch(() => this.crashed(client));
    if (this.client === client) this.enter("running");
  }

  private createClient(command: string): LanguageClient {
    const client: LanguageClient = new QuietClient(
      "foresay",
      { command, args: ["serve"], options: { cwd: homedir() } },
      {
        documentSelector: documentSelector(setting("places"), setting("languages")),
        outputChannel: this.log,
        initializationOptions: serverSettings,
        initializationFailedHandler: () => false,
        middleware: {
          ...this.middleware,
          // Left alone, the library would answer with the section as the workspace wrote it.
          workspace: { configuration: ({ items }) => items.map(serverSettings) },
        },
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue }),
          closed: () => {
            this.crashed(client);
            return { action: CloseAction.DoNotRestart, message: "The server has exited." };
          },
        },
      },
    );
    return client;
  }

  private crashed(client: LanguageClient): void {
    // A death during start-up is reported twice: by the connection and by `start`.
    if (client !== this.client) return;
    this.client = undefined;
    const now = Date.now();
    const recent = this.crashTimes.filter((time) => now - time < CRASH_MINUTES * 60_000);
    this.crashTimes = [...recent, now];
    if (this.crashTimes.length < CRASH_LIMIT) {
      void this.queueLaunch();
    } else {
      void this.giveUp(
        `foresay's server stopped ${CRASH_LIMIT} times in ${CRASH_MINUTES} minutes, ` +
          "so it was not started again. The log has its last words.",
      );
    }
  }

  private async giveUp(message: string): Promise<void> {
    this.enter("stopped");
    this.log.error(message);
    const choice = await vscode.window.showErrorMessage(message, "Retry", "Show Log");
    if (choice === "Retry") await this.restart();
    if (choice === "Show Log") this.log.show();
  }

  private enter(state: State): void {
    this.state = state;
    this.stateChanged.fire(state);
  }
}
