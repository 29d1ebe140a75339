// An untrusted workspace of two folders, whose own programs leave a mark if they are run.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { test } from "node:test";

import { launch } from "./workbench.mts";

const { PROJECT, SERVER } = process.env as Record<string, string>;

test("an untrusted workspace", async (t) => {
  const code = await launch(t, path.join(PROJECT, "both.code-workspace"));
  await code.find(".statusbar-item", "Restricted Mode").waitFor();

  await t.test("with no server outside the workspace, the user is told why", async () => {
    await code.open("first.adoc");
    await code.find('.statusbar-item[aria-label*="which is not trusted"]').waitFor();
  });

  await t.test("once one is installed, each folder is checked, even where VS Code has no language", async () => {
    fs.symlinkSync(SERVER, path.join(PROJECT, "bin/coherence"));
    await code.run("Coherence: Restart the Server");
    await code.editor("first.adoc").locator(".squiggly-error").waitFor();
    await code.open("second.MDX");
    await code.editor("second.MDX").locator(".squiggly-error").waitFor();
  });

  await t.test("none of its programs was run", () => {
    assert.equal(fs.existsSync(path.join(PROJECT, "was-run")), false);
  });
});
