// Where ghosts appear. The server is sent these documents and no others.

import type { TextDocumentFilter } from "vscode-languageclient";

export const CHAT_SCHEMES = ["chatSessionInput", "sessions-chat"];
const COMMIT_SCHEME = "vscode-scm";
export const BOX_SCHEMES = [...CHAT_SCHEMES, COMMIT_SCHEME];

// A language alone would also match diffs, output panels and the code blocks of chat replies.
const FILE_SCHEMES = [
  "file",
  "vscode-remote",
  "vscode-vfs",
  "vscode-userdata",
  "vscode-notebook-cell",
];

function files(language: string, pattern?: string): TextDocumentFilter[] {
  return FILE_SCHEMES.map((scheme) => ({ scheme, language, pattern }));
}

function untitled(language: string): TextDocumentFilter {
  return { scheme: "untitled", language };
}

const PLACES = {
  chat: CHAT_SCHEMES.map((scheme) => ({ scheme })),
  commitBox: [{ scheme: COMMIT_SCHEME }],
  commitFiles: files("git-commit"),
  markdown: files("markdown"),
  // VS Code calls every file of a kind it does not know plain text: source, data and keys too.
  plainText: files("plaintext", "**/{*.txt,*.TXT,*.text,README,NOTES,TODO}"),
  promptFiles: ["prompt", "instructions", "chatagent", "chatmode", "skill"].flatMap((language) =>
    files(language),
  ),
  untitled: ["plaintext", "markdown"].map(untitled),
} satisfies Record<string, TextDocumentFilter[]>;

export type Place = keyof typeof PLACES;

export function documentSelector(
  switches: Record<Place, boolean>,
  languages: string[],
): TextDocumentFilter[] {
  return [
    ...Object.entries(PLACES).flatMap(([place, filters]) =>
      switches[place as Place] ? filters : [],
    ),
    ...languages.flatMap((language) => [...files(language), untitled(language)]),
  ];
}
