// A writer's session in examples/apiary, with a Word file added.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { test } from "node:test";

import { launch, until } from "./workbench.mts";

const { PROJECT, SCREENSHOT } = process.env as Record<string, string>;
const plan = () => fs.readFileSync(path.join(PROJECT, "docs/site-plan.md"), "utf8");

test("a writer's session", async (t) => {
  const original = plan();
  const code = await launch(t, PROJECT, "--disable-workspace-trust");
  const { keyboard } = code.page;
  const press = async (...keys: string[]) => {
    for (const key of keys) await keyboard.press(key);
  };
  await code.inExplorer("docs").click();
  await code.open("site-plan.md");
  await code.errorsBecome(3);
  await code.find(".statusbar-item:has(.codicon-law)", "Coherence").waitFor();

  await t.test("the hover shows the message", async () => {
    await code.line("The flight screen is").click();
    await press("Home", ...Array(23).fill("ArrowRight"));
    await code.summon(code.find(".monaco-hover", "requires at least 2 m"), () => press("Control+k", "Control+i"));
    if (SCREENSHOT) {
      await code.find(".monaco-hover .action", "Quick Fix...").waitFor();
      await code.find(".view-line .mtkb", "Upkeep").waitFor(); // the headings are coloured
      await code.page.screenshot({ path: SCREENSHOT });
    }
    await press("Escape");
  });

  await t.test("a wrong value gets a squiggle, and its fix is applied", async () => {
    await code.line("The hive stand is").click();
    await press("Home", ...Array(18).fill("ArrowRight"), "Delete", "7");
    await code.line("The hive stand is 700 mm high.").waitFor();
    await code.errorsBecome(4);
    await code.quickFix("Change to 500 mm");
    await code.errorsBecome(3);
    await press("Control+s");
    await until("the save", () => plan() !== original && plan() !== "");
    assert.equal(plan(), original.replace("400 mm", "500 mm"));
  });

  await t.test("a waiver asks for its reason", async () => {
    await code.line("The warning sign is white.").click();
    await code.run("Coherence: Waive the Finding");
    await code.answer("Waive this finding", "Agreed with the landowner");
    await code.errorsBecome(2);
    assert.match(fs.readFileSync(path.join(PROJECT, "coherence-waivers.jsonl"), "utf8"), /Agreed with the landowner/);
  });

  await t.test("a finding is explained", async () => {
    await code.line("The flight screen is").click();
    await code.run("Coherence: Explain the Finding");
    await code.find(".tab.active:not([data-resource-name='site-plan.md'])").waitFor();
    await code.line("limit-violated").waitFor();
  });

  await t.test("an answer leads to its clause", async () => {
    await code.open("handbook.md");
    await code.run("Coherence: Ask the Standards");
    await code.answer("Ask the standards", "How high must the flight screen be?");
    await code.find(".quick-input-list .monaco-list-row", "at least 2 m").click();
    await code.editor("hive-code.md").waitFor();
    await code.find(".statusbar-item", /Ln 9,/).waitFor();
  });

  await t.test("a Word file is checked from the Explorer", async () => {
    const entry = code.find(".monaco-menu .action-item", "Check for Incoherences");
    await code.summon(entry, () => code.inExplorer("supplies.docx").click({ button: "right" }));
    await code.choose(entry);
    await code.line("supplies.docx: 1 finding").waitFor();
    await code.line("Suggestion: Change to 25 kg").waitFor();
    await code.errorsBecome(1);
  });
});
