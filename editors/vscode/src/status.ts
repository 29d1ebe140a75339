// The item in the status bar.

import * as vscode from "vscode";

import { isDocument } from "./documents.ts";

const LOOKS = {
  off: { icon: "circle-slash", command: "coherence.showOutput" },
  starting: { icon: "loading~spin", command: "coherence.showOutput" },
  running: { icon: "law", command: "coherence.showOutput" },
  failed: { icon: "warning", command: "coherence.restart" },
};

export class Status implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("coherence.status", vscode.StatusBarAlignment.Right);
  private readonly listener = vscode.window.onDidChangeActiveTextEditor(() => this.followEditor());

  constructor() {
    this.item.name = "Coherence";
  }

  set(state: keyof typeof LOOKS, detail: string): void {
    this.item.text = `$(${LOOKS[state].icon}) Coherence`;
    this.item.command = LOOKS[state].command;
    this.item.tooltip = detail;
    this.item.backgroundColor =
      state === "failed" ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
    this.followEditor();
  }

  dispose(): void {
    this.listener.dispose();
    this.item.dispose();
  }

  private followEditor(): void {
    const inDocument = isDocument(vscode.window.activeTextEditor?.document);
    void vscode.commands.executeCommand("setContext", "coherence.inDocument", inDocument);
    if (inDocument) {
      this.item.show();
    } else {
      this.item.hide();
    }
  }
}
