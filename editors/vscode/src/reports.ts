// VS Code cannot show a Word or PDF file, so its findings open as a read-only page, and are listed under Problems.

import { execFile } from "node:child_process";
import * as path from "node:path";
import * as vscode from "vscode";

import { type Finding, INDENT, list, type Listing } from "./listing.ts";
import { program, settings } from "./settings.ts";

const SCHEME = "coherence-findings";
const SEVERITIES = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  hint: vscode.DiagnosticSeverity.Hint,
};

export class Reports implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly pages = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly problems = vscode.languages.createDiagnosticCollection(SCHEME);
  private readonly resources = vscode.Disposable.from(
    this.changed,
    this.problems,
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => closed.forEach((tab) => this.forget(tab))),
  );

  async check(file: vscode.Uri): Promise<void> {
    const name = path.basename(file.fsPath);
    const root = vscode.workspace.getWorkspaceFolder(file)?.uri.fsPath ?? path.dirname(file.fsPath);
    const progress = { location: vscode.ProgressLocation.Window, title: `Checking ${name}` };
    const { json, notes } = await vscode.window.withProgress(progress, () => runCheck(file.fsPath, root));
    await this.show(
      file.with({ scheme: SCHEME, path: `${file.path} (findings)` }),
      list(name, JSON.parse(json), notes),
      root,
    );
  }

  provideTextDocumentContent(page: vscode.Uri): string {
    return this.pages.get(page.toString()) ?? "Check the file again from its menu in the Explorer.";
  }

  dispose(): void {
    this.resources.dispose();
  }

  private async show(page: vscode.Uri, { lines, quotes }: Listing, root: string): Promise<void> {
    this.pages.set(page.toString(), lines.join("\n") + "\n");
    this.changed.fire(page);
    await vscode.window.showTextDocument(page, { preview: false });
    const words = (line: number) => new vscode.Range(line, INDENT.length, line, lines[line].length);
    this.problems.set(
      page,
      quotes.map(({ line, finding }) => diagnostic(words(line), finding, root)),
    );
  }

  /** The file may be mended in Word at any time, so its problems last only as long as their page. */
  private forget({ input }: vscode.Tab): void {
    if (input instanceof vscode.TabInputText) {
      this.problems.delete(input.uri);
    }
  }
}

/** The command takes the current folder for the root of a project that has no configuration. */
function runCheck(file: string, cwd: string): Promise<{ json: string; notes: string }> {
  if (!vscode.workspace.isTrusted) {
    throw new Error("Word and PDF files are checked only in a trusted workspace.");
  }
  const { command, env } = program();
  const args = ["check", "--format", "json", ...(settings().get("hints") ? ["--hints"] : []), "--", file];
  return new Promise((resolve, reject) => {
    // Findings and unreadable files both give a failing exit status, but still a result.
    execFile(
      command,
      args,
      { cwd, env: { ...env, PYTHONIOENCODING: "utf-8" }, maxBuffer: Infinity },
      (error, json, notes) =>
        json ? resolve({ json, notes }) : reject(error ?? new Error(`${command} printed no result.`)),
    );
  });
}

function diagnostic(range: vscode.Range, finding: Finding, root: string): vscode.Diagnostic {
  const inText = finding.related.filter((other) => !other.where);
  const relatedInformation = inText.map(({ file, range: { start }, message }) => {
    const location = new vscode.Location(
      vscode.Uri.file(path.resolve(root, file)),
      new vscode.Position(start.line - 1, 0),
    );
    return new vscode.DiagnosticRelatedInformation(location, message);
  });
  const { message, severity, code } = finding;
  return { range, message, severity: SEVERITIES[severity], code, source: "coherence", relatedInformation };
}
