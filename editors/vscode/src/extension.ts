// Connects VS Code's events and commands to the parts of the extension.

import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";

import { ask, askForReason, EXPLAIN, onFindingAtCursor, WAIVE } from "./commands.ts";
import { isDocument } from "./documents.ts";
import { Reports } from "./reports.ts";
import { Server } from "./server.ts";

let server: Server;

export function activate(context: vscode.ExtensionContext): void {
  server = new Server({ executeCommand: askForReason });
  const reports = new Reports();
  context.subscriptions.push(
    reports,
    command("coherence.checkFile", (file) => reports.check(file)),
    command("coherence.restart", () => server.restart()),
    command("coherence.showOutput", () => server.output.show()),
    editorCommand("coherence.askStandards", ask),
    editorCommand("coherence.explainFinding", (client, editor) => onFindingAtCursor(EXPLAIN, client, editor)),
    editorCommand("coherence.waiveFinding", (client, editor) => onFindingAtCursor(WAIVE, client, editor)),
    vscode.workspace.onDidOpenTextDocument(startFor),
    vscode.workspace.onDidGrantWorkspaceTrust(locateAgain),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("coherence.path") || change.affectsConfiguration("coherence.enable")) {
        locateAgain();
      }
    }),
  );
  vscode.workspace.textDocuments.forEach(startFor);
}

export function deactivate(): Promise<void> {
  return server.dispose();
}

/** A window in which no document is opened gets neither a server nor a complaint that there is none. */
function startFor(document: vscode.TextDocument): void {
  if (!server.wasStarted && isDocument(document)) {
    void server.restart();
  }
}

function locateAgain(): void {
  if (server.wasStarted) {
    void server.restart();
  }
}

function command(name: string, run: (file: vscode.Uri) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(name, async (file) => {
    try {
      await run(file);
    } catch (error) {
      void vscode.window.showErrorMessage(error instanceof Error ? error.message : String(error));
    }
  });
}

function editorCommand(name: string, run: (client: LanguageClient, editor: vscode.TextEditor) => Promise<void>) {
  return command(name, async () => {
    const editor = vscode.window.activeTextEditor;
    if (!editor || !isDocument(editor.document)) {
      throw new Error("Open a document of the project first.");
    }
    await run(await server.running(), editor);
  });
}
