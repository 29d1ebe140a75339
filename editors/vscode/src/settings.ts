// What the user has set.

import * as vscode from "vscode";

import { locate, type Program } from "./locate.ts";

export const SECTION = "coherence";

export function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration(SECTION);
}

/** Throws `NoServerError`. */
export function program(): Program {
  return locate({
    setting: settings().get("path", "").trim(),
    folders: (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath),
    trusted: vscode.workspace.isTrusted,
    env: process.env,
  });
}
