// A space typed straight after an accepted trailing space is taken out again. Binding the space
// key instead would send keys through the extension host, where they can overtake each other.

import * as vscode from "vscode";
import type { Edit, Span } from "./ghosts";

const ATTEMPTS = 20;

export function undoubleSpaces(onDidEdit: vscode.Event<Edit>): vscode.Disposable {
  let previous: Span | undefined;
  return onDidEdit(({ document, contentChanges, taken }) => {
    const [change] = contentChanges;
    if (
      previous?.document === document &&
      previous.text.endsWith(" ") &&
      change?.text === " " &&
      change.rangeOffset === previous.offset + previous.text.length
    ) {
      void removeOneSpace(document, change.range.start);
    }
    previous = taken;
  });
}

/** The first goes, because a deletion at the cursor would silence the next ghost. */
async function removeOneSpace(document: vscode.TextDocument, at: vscode.Position) {
  const both = new vscode.Range(at.translate(0, -1), at.translate(0, 1));
  // VS Code refuses an edit that a newer key has overtaken.
  for (let attempt = 0; attempt < ATTEMPTS && document.getText(both) === "  "; attempt++) {
    const edit = new vscode.WorkspaceEdit();
    edit.delete(document.uri, both.with({ end: at }));
    if (await vscode.workspace.applyEdit(edit)) return;
  }
}
