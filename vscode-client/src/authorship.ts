// Tells the server which changes were pastes, and whether a box was emptied by hand or by sending.
//
// The API shows no box's selection and no change's cause. So package.json has the keys that erase
// run `foresay.erased` straight after their usual command, which they never keep waiting.

import * as vscode from "vscode";
import {
  DidChangeTextDocumentNotification,
  type DidChangeTextDocumentParams,
  type Middleware,
  type TextDocumentContentChangeEvent,
} from "vscode-languageclient";
import { BOX_SCHEMES } from "./places";

/** VS Code sends each key as a change of its own, so these came some other way. */
const SEVERAL_KEYS = /[a-z\d][^a-z\d]*[a-z\d]/i;

export class Authorship {
  private erasures = 0;
  private emptying?: { uri: string; version: number; isByHand: Promise<boolean> };

  /** All messages wait with the change that emptied a box, so that none overtakes it. */
  readonly middleware: Middleware = {
    sendNotification: async (type, next, params) => {
      const { emptying } = this;
      const isByHand = await emptying?.isByHand;
      if (type === DidChangeTextDocumentNotification.type) {
        const { textDocument, contentChanges } = params as DidChangeTextDocumentParams;
        const isErasure =
          isByHand &&
          emptying?.uri === textDocument.uri &&
          emptying.version === textDocument.version;
        for (const change of contentChanges) {
          if (isErasure && !change.text) Object.assign(change, { typed: true });
          else if (isPaste(change)) Object.assign(change, { typed: false });
        }
      }
      return next(type, params);
    },
    sendRequest: async (type, params, token, next) => {
      await this.emptying?.isByHand;
      return next(type, params, token);
    },
  };

  listen(): vscode.Disposable {
    return vscode.Disposable.from(
      vscode.commands.registerCommand("foresay.erased", () => (this.erasures += 1)),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges, reason }) => {
        const { uri, version } = document;
        if (!BOX_SCHEMES.includes(uri.scheme) || !contentChanges[0] || document.getText()) return;
        const isByHand = reason ? Promise.resolve(true) : this.erasureFollows();
        this.emptying = { uri: uri.toString(), version, isByHand };
      }),
    );
  }

  /** The window answers in order, so after any reply `foresay.erased` has come or never will. */
  private async erasureFollows(): Promise<boolean> {
    const before = this.erasures;
    await Promise.allSettled([vscode.commands.executeCommand("noop")]);
    return this.erasures > before;
  }
}

/** Or a ghost, which the server knows. A replacement may be an input method's, so it is left. */
function isPaste(change: TextDocumentContentChangeEvent): boolean {
  if (!("range" in change)) return false;
  const { start, end } = change.range;
  return (
    start.line === end.line && start.character === end.character && SEVERAL_KEYS.test(change.text)
  );
}
