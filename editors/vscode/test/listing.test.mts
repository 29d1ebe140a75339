import assert from "node:assert/strict";
import { test } from "node:test";

import { type Finding, list } from "../src/listing.ts";

const coverage = { agree: 3, conflict: 1, not_checked: 2 };

test("each finding is listed under its place, whatever line breaks it holds", () => {
  const finding: Finding = {
    file: "plan.pdf",
    range: { start: { line: 9 } },
    where: "page 7",
    text: "7\ndays",
    code: "limit-violated",
    severity: "error",
    message: "Too long.",
    related: [],
    fixes: [{ title: "Change to 5 days" }],
  };
  const { lines, quotes } = list("plan.pdf", { findings: [finding], coverage }, "");
  assert.deepEqual(lines, [
    "plan.pdf: 1 finding",
    "Statements: 3 agree, 1 conflict, 2 not checked",
    "",
    "page 7",
    "    7 days",
    "    Too long.",
    "    Suggestion: Change to 5 days",
  ]);
  assert.deepEqual(quotes, [{ line: 4, finding }]);
});

test("a file that could not be read does not pass for a clean one", () => {
  const { lines } = list("plan.pdf", { findings: [], coverage }, "error: plan.pdf: is encrypted\n");
  assert.equal(lines.at(-1), "error: plan.pdf: is encrypted");
});
