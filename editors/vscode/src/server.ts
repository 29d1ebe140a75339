// Starts and stops the server. One process serves all the folders of a workspace.

import * as os from "node:os";
import * as vscode from "vscode";
import { LanguageClient, type Middleware, State } from "vscode-languageclient/node";

import { DOCUMENTS } from "./documents.ts";
import { NoServerError, type Program } from "./locate.ts";
import { program, SECTION, settings } from "./settings.ts";
import { Status } from "./status.ts";

export class Server {
  readonly output = vscode.window.createOutputChannel("Coherence", { log: true });
  private readonly status = new Status();
  private readonly middleware: Middleware;
  private client?: LanguageClient;
  private lastRestart?: Promise<void>;

  constructor(middleware: Middleware) {
    this.middleware = middleware;
  }

  get wasStarted(): boolean {
    return this.lastRestart !== undefined;
  }

  /** Restarts take turns, so that there are never two servers. */
  restart(): Promise<void> {
    this.lastRestart = Promise.resolve(this.lastRestart)
      .then(() => this.stop())
      .then(() => this.start());
    return this.lastRestart;
  }

  async running(): Promise<LanguageClient> {
    await this.lastRestart;
    if (!this.client?.isRunning()) {
      throw new Error("The server is not running. Its item in the status bar says why.");
    }
    return this.client;
  }

  async dispose(): Promise<void> {
    await this.stop();
    this.status.dispose();
    this.output.dispose();
  }

  private async start(): Promise<void> {
    if (!settings().get("enable")) {
      return this.status.set("off", 'Turned off by the setting "coherence.enable".');
    }
    try {
      this.client = this.connect(program());
      await this.client.start();
    } catch (error) {
      if (error instanceof NoServerError) {
        void this.offerHelp(error.message);
      } else {
        this.showStopped(); // the client has told the user, and logged the cause
      }
    }
  }

  private async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    if (client?.isRunning()) {
      await client.dispose().catch((error) => this.output.warn(`The server did not stop in good order: ${error}`));
    }
  }

  private connect({ command, env }: Program): LanguageClient {
    this.output.info(`Starting ${command}`);
    // Not in the workspace: a version manager's shim runs whichever Python the current folder names.
    const run = { command, args: ["serve"], options: { env, cwd: os.homedir() } };
    const client = new LanguageClient(SECTION, "Coherence", run, {
      documentSelector: DOCUMENTS,
      outputChannel: this.output,
      initializationOptions: settings,
      synchronize: { configurationSection: SECTION },
      middleware: this.middleware,
    });
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Starting) {
        this.status.set("starting", `Starting ${command}`);
      } else if (newState === State.Running) {
        this.status.set("running", `Running ${command}`);
      } else if (client === this.client) {
        this.showStopped();
      }
    });
    return client;
  }

  private showStopped(): void {
    this.status.set("failed", 'The server has stopped: the output channel "Coherence" says why. Click to restart it.');
  }

  private async offerHelp(message: string): Promise<void> {
    this.output.error(message);
    this.status.set("failed", `${message} Click to try again.`);
    const choice = await vscode.window.showWarningMessage(message, "Try Again", "Open Settings");
    if (choice === "Try Again") {
      await this.restart();
    } else if (choice) {
      await vscode.commands.executeCommand("workbench.action.openSettings", "coherence.path");
    }
  }
}
