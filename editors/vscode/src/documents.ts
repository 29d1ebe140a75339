// Which files go to the server.

import * as vscode from "vscode";

import SUFFIXES from "./suffixes.json";

// By suffix, as the server decides: VS Code has no language for some, and extensions rename others.
const anyCase = (suffix: string) => suffix.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
export const DOCUMENTS = SUFFIXES.map((suffix) => ({ scheme: "file", pattern: `**/*${anyCase(suffix)}` }));

export function isDocument(document: vscode.TextDocument | undefined): document is vscode.TextDocument {
  return document !== undefined && vscode.languages.match(DOCUMENTS, document) > 0;
}
