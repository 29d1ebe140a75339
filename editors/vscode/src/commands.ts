// The server's commands, with the questions that they need put to the user.

import * as vscode from "vscode";
import { ExecuteCommandRequest, type LanguageClient, type Location, type Middleware } from "vscode-languageclient/node";

export const WAIVE = "coherence.waive";
export const EXPLAIN = "coherence.explain";
const ASK = "coherence.ask";

interface Answer {
  location: Location;
  text: string;
  certainty: number;
  clause: string;
}

/** Adds the reason to a waiver, whether it comes from a quick fix or from the palette. */
export const askForReason: Middleware["executeCommand"] = async (command, args, next) => {
  if (command !== WAIVE || args[2]) {
    return next(command, args);
  }
  const reason = await vscode.window.showInputBox({
    title: "Waive this finding",
    prompt: "Why is it acceptable? The reason is kept with the project.",
    ignoreFocusOut: true,
    validateInput: (text) => (text.trim() ? undefined : "A waiver needs a reason."),
  });
  return reason && next(command, [args[0], args[1], reason.trim()]);
};

export async function onFindingAtCursor(command: string, client: LanguageClient, editor: vscode.TextEditor) {
  const { document, selection } = editor;
  const onLine = vscode.languages
    .getDiagnostics(document.uri)
    .filter(
      ({ source, range }) => source === "coherence" && range.intersection(document.lineAt(selection.active).range),
    );
  const finding = onLine.find(({ range }) => range.contains(selection.active)) ?? onLine[0];
  if (!finding) {
    return void vscode.window.showInformationMessage("There is no finding on this line.");
  }
  const convert = client.code2ProtocolConverter;
  await vscode.commands.executeCommand(command, convert.asUri(document.uri), convert.asDiagnostic(finding).data?.id);
}

export async function ask(client: LanguageClient, { document, selection }: vscode.TextEditor) {
  const question = await vscode.window.showInputBox({
    title: "Ask the standards",
    placeHolder: "How wide must a door be?",
    value: document.getText(selection),
  });
  if (!question?.trim()) {
    return;
  }
  const request = { command: ASK, arguments: [client.code2ProtocolConverter.asUri(document.uri), question] };
  const answers: Answer[] | null = await client.sendRequest(ExecuteCommandRequest.type, request);
  if (!answers?.length) {
    return void vscode.window.showInformationMessage("No clause answers that question.");
  }
  const picked = await vscode.window.showQuickPick(answers.map(choice), { title: question, matchOnDetail: true });
  if (picked) {
    const { uri, range } = client.protocol2CodeConverter.asLocation(picked.location);
    await vscode.window.showTextDocument(uri, { selection: range });
  }
}

function choice({ location, text, certainty, clause }: Answer) {
  const file = vscode.workspace.asRelativePath(vscode.Uri.parse(location.uri));
  const description = literal(`${file}, ${Math.round(certainty * 100)}% certain`);
  return { label: literal(clause || file), description, detail: literal(text), location };
}

/** A quick pick has one line for each field, and would draw `$(name)` as an icon. */
function literal(text: string): string {
  return text.replace(/\s+/g, " ").replace(/\$\((?=[\w~-]+\))/g, "\\$&");
}
