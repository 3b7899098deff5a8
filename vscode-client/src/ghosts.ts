// Watches ghosts go out and edits come in, to tell when a ghost was taken. An item's own command
// would not do: VS Code skips it for a single word, and it cannot say how much was left to take.

import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient";

/** The ghost on screen may be a few replies older than the newest. */
const OFFERS_KEPT = 8;

/** Text at an offset in a document. */
export interface Span {
  document: vscode.TextDocument;
  offset: number;
  text: string;
}

export class Ghosts {
  /** Where a ghost was last asked for. The API has no other way to a box's cursor. */
  lastAsked?: { document: vscode.TextDocument; position: vscode.Position };
  private offers: Span[] = [];
  private lastDeletion?: { document: vscode.TextDocument; offset: number };
  private readonly edited = new vscode.EventEmitter<Edit>();
  /** Fires for each edit in one of our places, once the server has been sent it. */
  readonly onDidEdit = this.edited.event;

  readonly middleware: Middleware = {
    provideInlineCompletionItems: async (document, position, context, token, next) => {
      this.lastAsked = { document, position };
      const offset = document.offsetAt(position);
      const isAutomatic = context.triggerKind === vscode.InlineCompletionTriggerKind.Automatic;
      // After Backspace, the likeliest ghost is what was just deleted.
      if (
        isAutomatic &&
        this.lastDeletion?.document === document &&
        this.lastDeletion.offset === offset
      ) {
        return [];
      }
      const reply = await next(document, position, context, token);
      const items = (Array.isArray(reply) ? reply : reply?.items) ?? [];
      for (const item of items) {
        item.command = undefined;
        const text = typeof item.insertText === "string" ? item.insertText : item.insertText.value;
        this.offers = [{ document, offset, text }, ...this.offers].slice(0, OFFERS_KEPT);
      }
      return items;
    },
    didChange: async (event, next) => {
      const { document, contentChanges } = event;
      const [change] = contentChanges;
      this.lastDeletion =
        change?.text === "" ? { document, offset: change.rangeOffset } : undefined;
      await next(event);
      this.edited.fire({ ...event, taken: this.takenBy(event) });
    },
  };

  private takenBy(event: vscode.TextDocumentChangeEvent): Span | undefined {
    const { document, reason, contentChanges } = event;
    const [change] = contentChanges;
    if (!change || reason !== undefined) return undefined;
    // VS Code may write again the letters that were typed along the ghost.
    const text = change.text.slice(change.rangeLength);
    const wasOffered = this.offers.some(
      (offer) =>
        offer.document === document &&
        offer.offset <= change.rangeOffset &&
        offer.text.startsWith(change.text, change.rangeOffset - offer.offset),
    );
    if (!wasOffered || text.length < 2) return undefined;
    return { document, offset: change.rangeOffset + change.rangeLength, text };
  }
}

export interface Edit extends vscode.TextDocumentChangeEvent {
  /** The ghost, or the part of one, that this edit put in. */
  taken?: Span;
}
