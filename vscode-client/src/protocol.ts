// The server's commands, as docs/protocol.md describes them.

import type { TextDocumentPositionParams } from "vscode-languageclient";

export interface Status {
  prompts: number;
  keysSaved: number;
  problem: string | null;
}

export interface Commands {
  accepted(argument: { uri: string; text: string }): unknown;
  explain(argument: TextDocumentPositionParams): { phrase: string; report: string };
  forget(argument: { text: string } | { all: true }): { erased: number };
  import(argument: { from: "all" }): { taken: number; report: string };
  history(argument: { limit: number }): {
    path: string;
    entries: { text: string; source: string }[];
  };
  status(argument: Record<string, never>): Status;
}
