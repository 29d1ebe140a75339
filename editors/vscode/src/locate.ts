// Which program is the server. Knows nothing of VS Code, so that node alone can test it.

import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";

export interface Surroundings {
  /** The setting `coherence.path`. VS Code leaves out the workspace's value while the workspace is untrusted. */
  setting: string;
  folders: string[];
  trusted: boolean;
  env: NodeJS.ProcessEnv;
}

export interface Program {
  command: string;
  env: NodeJS.ProcessEnv;
}

export class NoServerError extends Error {}

const WINDOWS = process.platform === "win32";
const NAME = "coherence";
const ENVIRONMENTS = [".venv", "venv"].map((name) => path.join(name, WINDOWS ? "Scripts" : "bin"));
const INSTALL = 'Run "pipx install ." in a clone of coherence-ls, or set "coherence.path".';

/** Looks at the setting, then in the workspace's environments, then on PATH. Runs nothing. */
export function locate(around: Surroundings): Program {
  const allowed = (file: string) => around.trusted || !around.folders.some((folder) => holds(folder, file));
  const found = candidates(around).filter(isProgram);
  const command = found.find(allowed);
  if (!command) {
    throw new NoServerError(whyNone(around.setting, found.length > 0));
  }
  // A script finds its interpreter on PATH, and Python would import modules from the current folder.
  const PATH = searchPath(around.env).filter(allowed).join(path.delimiter);
  return { command, env: { ...around.env, PATH, PYTHONSAFEPATH: "1" } };
}

function candidates({ setting, folders, env }: Surroundings): string[] {
  const named = setting.replace(/^~(?=[\\/])/, () => os.homedir()).replace("${workspaceFolder}", ".");
  if (path.isAbsolute(named)) {
    return [named];
  }
  if (named !== path.basename(named)) {
    return folders.map((folder) => path.resolve(folder, named));
  }
  const environments = folders.flatMap((folder) => ENVIRONMENTS.map((bin) => path.join(folder, bin)));
  const name = (named || NAME) + (WINDOWS && !path.extname(named) ? ".exe" : "");
  return [...(named ? [] : environments), ...searchPath(env)].map((folder) => path.join(folder, name));
}

/** A relative entry would name whatever folder is current. */
function searchPath(env: NodeJS.ProcessEnv): string[] {
  return (env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
}

function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/** A link counts both where it lies and where it leads. */
function holds(folder: string, file: string): boolean {
  const places = [file, real(file), path.join(real(path.dirname(file)), path.basename(file))];
  return places.some((place) => isBelow(folder, place) || isBelow(real(folder), place));
}

function isBelow(folder: string, file: string): boolean {
  const way = path.relative(folder, file);
  return way.split(path.sep)[0] !== ".." && !path.isAbsolute(way);
}

function real(file: string): string {
  return fs.existsSync(file) ? fs.realpathSync(file) : file;
}

function whyNone(setting: string, refused: boolean): string {
  if (refused) {
    return "The coherence program is in this workspace, which is not trusted. Trust it, or install the program elsewhere.";
  }
  return setting
    ? `The setting "coherence.path" is "${setting}", which is not a program. Correct or clear it.`
    : `The coherence program was not found. ${INSTALL}`;
}
