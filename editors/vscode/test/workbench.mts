// Real VS Code: code-server on loopback, in Chromium. tests/editors/test_vscode.py provides the environment.

import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import * as path from "node:path";
import { createInterface } from "node:readline";
import type { TestContext } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { chromium, type Locator, type Page } from "playwright-core";

const { CHROMIUM, EDITOR_HOME, VSIX } = process.env as Record<string, string>;
const PATIENCE = 240_000;
const QUIET = {
  "breadcrumbs.enabled": false,
  "chat.disableAIFeatures": true,
  "editor.autoClosingBrackets": "never",
  "editor.minimap.enabled": false,
  "editor.quickSuggestions": { other: "off" },
  "editor.hover.above": false,
  "editor.stickyScroll.enabled": false,
  "extensions.autoCheckUpdates": false,
  "files.autoSave": "off",
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "window.commandCenter": false,
  "window.title": "${activeEditorShort} - ${rootName}",
  "workbench.colorTheme": "Default Light Modern",
  "workbench.enableExperiments": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

/** Installs the extension and opens a folder or workspace file. All is stopped when the test ends. */
export async function launch(t: TestContext, target: string, ...flags: string[]): Promise<Workbench> {
  fs.mkdirSync(path.join(EDITOR_HOME, "data/User"), { recursive: true });
  fs.writeFileSync(path.join(EDITOR_HOME, "data/User/settings.json"), JSON.stringify(QUIET));
  const password = randomUUID(); // the editor has a terminal, and loopback is open to every local user
  const url = await serve(t, password, flags);
  const browser = await chromium.launch({
    executablePath: CHROMIUM,
    timeout: PATIENCE,
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  const page = await browser.newPage({ viewport: { width: 960, height: 480 } });
  t.after(async () => {
    await page.screenshot({ path: path.join(EDITOR_HOME, "last.png") }).finally(() => browser.close());
  });
  page.setDefaultTimeout(PATIENCE);
  await page.request.post(`${url}login`, { form: { password }, maxRedirects: 0 });
  await page.goto(`${url}?${fs.statSync(target).isFile() ? "workspace" : "folder"}=${encodeURIComponent(target)}`);
  return new Workbench(page);
}

async function serve(t: TestContext, password: string, flags: string[]): Promise<string> {
  const home = (name: string) => path.join(EDITOR_HOME, name);
  const own = [
    ...["--config", home("config.yaml"), "--user-data-dir", home("data")],
    ...["--extensions-dir", home("extensions"), "--builtin-extensions-dir", home("built-in")],
  ];
  // Without VSCODE_CLI, the editor would take its PATH from a login shell.
  const env = {
    ...process.env,
    EXTENSIONS_GALLERY: "{}",
    PASSWORD: password,
    VSCODE_CLI: "1",
    XDG_DATA_HOME: EDITOR_HOME,
  };
  execFileSync("code-server", [...own, "--install-extension", VSIX], { env });
  const offline = ["--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check", "--disable-proxy"];
  const server = spawn("code-server", [...own, ...offline, ...flags], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  t.after(() => process.kill(-server.pid!, "SIGKILL"));
  return new Promise((resolve, reject) => {
    server.on("exit", () => reject(new Error("code-server ended before it listened")));
    createInterface(server.stdout).on("line", (line) => {
      const url = line.match(/listening on (http:\S+)/)?.[1];
      if (url) {
        resolve(url);
      }
    });
  });
}

export async function until(what: string, condition: () => boolean | Promise<boolean>): Promise<void> {
  const end = Date.now() + PATIENCE;
  while (!(await condition())) {
    if (Date.now() > end) {
      throw new Error(`Timed out waiting for ${what}`);
    }
    await pause(100);
  }
}

export class Workbench {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  find(selector: string, hasText?: string | RegExp): Locator {
    return this.page.locator(selector, { hasText }).filter({ visible: true }).first();
  }

  inExplorer(name: string): Locator {
    return this.page.locator(".explorer-folders-view").getByText(name, { exact: true });
  }

  async open(name: string): Promise<void> {
    await this.summon(this.editor(name).locator(".view-line").first(), () => this.inExplorer(name).click());
  }

  editor(name: string): Locator {
    return this.page.locator(`.monaco-editor[data-uri$="${name}"]`);
  }

  /** The editor draws spaces as no-break spaces, which `\s` matches. */
  line(text: string): Locator {
    return this.find(".view-line", new RegExp(text.replace(/[.()]/g, "\\$&").replaceAll(" ", "\\s")));
  }

  async errorsBecome(count: number): Promise<void> {
    await until(`${count} errors`, async () => (await this.page.locator(".squiggly-error").count()) === count);
  }

  /** A key or click is lost if it comes while the workbench is busy, so it is repeated until it has its effect. */
  async summon(target: Locator, action: () => Promise<void>): Promise<void> {
    await until(String(target), async () => {
      await action();
      return target.waitFor({ timeout: 5000 }).then(
        () => true,
        () => this.page.keyboard.press("Escape").then(() => false),
      );
    });
  }

  async run(command: string): Promise<void> {
    const entry = this.find(".quick-input-list .monaco-list-row", command);
    await this.summon(entry, async () => {
      await this.page.keyboard.press("F1");
      await this.find(".quick-input-box input").fill(`>${command}`);
    });
    await entry.click();
  }

  async answer(title: string, text: string): Promise<void> {
    await this.find(".quick-input-title", title).waitFor();
    await this.find(".quick-input-box input").fill(text);
    await this.page.keyboard.press("Enter");
  }

  /** The menu ignores the mouse until it has moved. */
  async choose(entry: Locator): Promise<void> {
    await entry.hover({ force: true });
    await entry.click({ force: true, delay: 200 });
  }

  async quickFix(title: string | RegExp): Promise<void> {
    const entry = this.find(".action-widget .monaco-list-row", title);
    await this.summon(entry, () => this.page.keyboard.press("Control+."));
    await this.choose(entry);
  }
}
