import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { afterEach, beforeEach, test } from "node:test";

import { locate, type Surroundings } from "../src/locate.ts";

let root: string;
beforeEach(() => (root = fs.mkdtempSync(path.join(os.tmpdir(), "locate-"))));
afterEach(() => fs.rmSync(root, { recursive: true }));

const at = (name: string) => path.join(root, name);
const searching = (...folders: string[]) => ({ PATH: folders.map(at).join(path.delimiter) });

function create(name: string, mode = 0o755): string {
  fs.mkdirSync(path.dirname(at(name)), { recursive: true });
  fs.writeFileSync(at(name), "", { mode });
  return at(name);
}

function link(name: string, target: string): void {
  fs.mkdirSync(path.dirname(at(name)), { recursive: true });
  fs.symlinkSync(at(target), at(name));
}

function find(changes: Partial<Surroundings> = {}) {
  return locate({ setting: "", folders: [at("one"), at("two")], trusted: true, env: searching("bin"), ...changes });
}

test("the setting comes before any folder's environment, and that before PATH", () => {
  const onPath = create("bin/coherence");
  assert.equal(find().command, onPath);
  const inWorkspace = create("two/.venv/bin/coherence");
  assert.equal(find().command, inWorkspace);
  const named = create("my tools/server");
  assert.equal(find({ setting: named }).command, named);
});

test("the setting may be relative to a folder, or a name on PATH", () => {
  const relative = create("two/env/coherence");
  assert.equal(find({ setting: "env/coherence" }).command, relative);
  assert.equal(find({ setting: "${workspaceFolder}/env/coherence" }).command, relative);
  const named = create("bin/other");
  assert.equal(find({ setting: "other" }).command, named);
});

test("with no server, the message says how to install it from a clone", () => {
  create("bin/coherence", 0o644);
  fs.mkdirSync(at("one/.venv/bin/coherence"), { recursive: true });
  assert.throws(find, /was not found\. Run "pipx install \." in a clone/);
});

test("a wrong setting is reported, not passed over", () => {
  create("bin/coherence");
  assert.throws(() => find({ setting: at("gone") }), /"coherence.path" is ".*gone", which is not a program/);
});

test("an untrusted workspace's environment is passed over, even when it is on PATH", () => {
  create("two/.venv/bin/coherence");
  const outside = create("two-tools/coherence");
  const program = find({ trusted: false, env: searching("two/.venv/bin", "two-tools") });
  assert.equal(program.command, outside);
  assert.equal(program.env.PATH, at("two-tools"));
  assert.equal(program.env.PYTHONSAFEPATH, "1");
});

test("not even the user's setting runs what an untrusted workspace holds", () => {
  for (const setting of [create("one/..tools/coherence"), "..tools/coherence"]) {
    assert.throws(() => find({ trusted: false, setting }), /not trusted/);
  }
});

test("links into and out of an untrusted workspace are refused", () => {
  create("one/tool");
  link("bin/coherence", "one/tool");
  create("elsewhere/tool");
  link("two/.venv/bin/coherence", "elsewhere/tool");
  link("alias", "two/.venv/bin");
  assert.throws(() => find({ trusted: false, env: searching("bin", "alias") }), /not trusted/);
});

test("a relative entry of PATH is ignored", () => {
  create("bin/coherence");
  assert.throws(() => find({ env: { PATH: path.relative(".", at("bin")) } }), /was not found/);
});
