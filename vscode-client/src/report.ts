// Shows one of the server's reports, which quote the user's history. An output channel would write
// it to a log file, and chat would offer an editor's text to the assistant as context.

import * as vscode from "vscode";

export function showReport(title: string, text: string): void {
  const panel = vscode.window.createWebviewPanel(
    "foresay.report",
    title,
    vscode.ViewColumn.Active,
    {
      enableFindWidget: true,
    },
  );
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  panel.webview.html = `<!DOCTYPE html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<pre style="white-space: pre-wrap; font-family: var(--vscode-editor-font-family)">${escaped}</pre>`;
}
