// Wires the parts together. All prediction and learning is the server's.

import * as vscode from "vscode";
import { Actions } from "./actions";
import { Authorship } from "./authorship";
import { askForGhostsInChat } from "./chat";
import { Ghosts } from "./ghosts";
import { showMenu } from "./menu";
import { Server } from "./server";
import { change, setting } from "./settings";
import { undoubleSpaces } from "./spaces";
import { StatusItem } from "./status";
import { welcomeOnce } from "./welcome";

/** The server takes every other setting while it runs. */
const NEED_RESTART = ["enabled", "serverPath", "places", "languages"];

let activeServer: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("foresay", { log: true });
  const ghosts = new Ghosts();
  const authorship = new Authorship();
  const server = new Server(context, log, { ...ghosts.middleware, ...authorship.middleware });
  const status = new StatusItem(server);
  const actions = new Actions(server, ghosts);

  const commands: Record<string, () => unknown> = {
    showMenu: () => showMenu(server.state),
    togglePause: () => change("enabled", !setting("enabled")),
    toggleLearning: () => change("learn", !setting("learn")),
    explainSuggestion: () => actions.explainSuggestion(),
    forgetSuggestion: () => actions.forgetSuggestion(),
    forgetEverything: () => actions.forgetEverything(),
    importPrompts: () => actions.importPrompts(),
    showHistory: () => actions.showHistory(),
    restart: () => server.restart(),
    showLog: () => log.show(),
  };

  context.subscriptions.push(
    log,
    status,
    authorship.listen(),
    askForGhostsInChat(ghosts.onDidEdit),
    undoubleSpaces(ghosts.onDidEdit),
    ghosts.onDidEdit(async ({ document, taken }) => {
      if (!taken) return;
      await server.ask("accepted", { uri: document.uri.toString(), text: taken.text });
      await status.refresh();
    }),
    server.onDidChangeState((state) => {
      void status.refresh();
      void vscode.commands.executeCommand("setContext", "foresay.running", state === "running");
      if (state === "running") void welcomeOnce(context);
    }),
    vscode.window.onDidChangeWindowState(({ focused }) => focused && status.refresh()),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      const affects = (key: string) => event.affectsConfiguration(`foresay.${key}`);
      if (NEED_RESTART.some(affects)) await server.restart();
      else if (event.affectsConfiguration("foresay")) await server.sendSettings();
      await status.refresh();
    }),
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`foresay.${name}`, async () => {
        try {
          await run();
        } catch (error) {
          void vscode.window.showErrorMessage((error as Error).message);
        }
        await status.refresh();
      }),
    ),
  );
  activeServer = server;
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await activeServer?.stop();
}
