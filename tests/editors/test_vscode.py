"""Runs the extension's own tests, in editors/vscode/test, and builds the projects that they open."""

import json
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import docx
import pytest

from coherence_ls import __version__, readers
from tests.lsp.sample import STANDARD

CLONE = Path(__file__).parents[2]
EXTENSION = CLONE / "editors" / "vscode"


@pytest.fixture(scope="module")
def node(require):
    path = require("node")
    if subprocess.run([path, "-e", "process.exit(+!process.features.typescript)"]).returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Node.js 22.18 or later is needed")
    return path


@pytest.fixture(scope="module")
def vsix(require, node):
    require("code-server")  # without it, nothing is worth a download
    subprocess.run(["make", "vsix"], cwd=CLONE, check=True)
    return CLONE / "dist" / "coherence.vsix"


@pytest.fixture
def drive(require, node, vsix, environment, tmp_path_factory):
    def drive(script, project):
        home = tmp_path_factory.mktemp("vscode")
        copy_looks(Path(require("code-server")), home / "built-in")
        print(f"The window as the test left it: {home / 'last.png'}")
        browser = require("chromium", "chromium-browser", "google-chrome")
        more = {"CHROMIUM": browser, "EDITOR_HOME": str(home), "VSIX": str(vsix), "PROJECT": str(project)}
        run_tests(node, script, environment | more)

    return drive


def copy_looks(code_server, folder):
    """Of the built-in extensions, take only colours. Those with code are slow to start, and some use the network."""
    prefix = code_server.resolve().parents[1]
    for name in ("markdown-basics", "theme-defaults", "theme-seti"):
        for layout in ("lib", "share/code-server/lib"):
            for extension in prefix.glob(f"{layout}/vscode/extensions/{name}"):
                shutil.copytree(extension, folder / name)


def run_tests(node, script, env=None):
    command = [node, "--no-warnings", "--test-reporter=spec", EXTENSION / "test" / script]
    subprocess.run(command, env=env, stdin=subprocess.DEVNULL, check=True)


@pytest.mark.parametrize("script", ["locate.test.mts", "listing.test.mts"])
def test_units(node, script):
    run_tests(node, script)


def test_the_extension_keeps_step_with_the_server():
    documents = {suffix for suffix in readers.SUFFIXES if not readers.is_spreadsheet(suffix)}
    assert set(json.loads((EXTENSION / "src" / "suffixes.json").read_bytes())) == documents
    assert json.loads((EXTENSION / "package.json").read_bytes())["version"] == __version__


def test_the_package_holds_only_the_bundle(vsix):
    files = {name for name in zipfile.ZipFile(vsix).namelist() if name.startswith("extension/")}
    assert files == {"extension/package.json", "extension/readme.md", "extension/dist/extension.js"}


def test_a_writer_sees_the_squiggle_and_applies_the_fix(drive, tmp_path):
    project = shutil.copytree(CLONE / "examples" / "apiary", tmp_path / "apiary")
    supplies = docx.Document()
    supplies.add_heading("Honey boxes")
    supplies.add_paragraph("A full honey box has a mass of 31 kg.")
    supplies.save(project / "docs" / "supplies.docx")
    drive("writing.e2e.mts", project)


def test_an_untrusted_workspace_is_checked_but_its_programs_are_not_run(drive, environment, write, tmp_path):
    fault = "The clear width of the escape hatch is 700 mm.\n"
    workspace = {"folders": [{"path": "one"}, {"path": "two"}], "settings": {"coherence.path": str(tmp_path / "named")}}
    programs = dict.fromkeys(["named", "one/.venv/bin/coherence"], f"#!/bin/sh\ntouch '{tmp_path}/was-run'\n")
    standards = dict.fromkeys(["one/standards/hatches.md", "two/standards/hatches.md"], STANDARD)
    documents = dict.fromkeys(["one/first.adoc", "two/second.MDX"], fault)
    write({"both.code-workspace": json.dumps(workspace), **programs, **standards, **documents})
    for program in programs:
        (tmp_path / program).chmod(0o755)
    (tmp_path / "bin").mkdir()  # where the test installs the server, once it has been missed
    path = [folder for folder in os.get_exec_path() if not shutil.which("coherence", path=folder)]
    environment["SERVER"] = shutil.which("coherence", path=environment["PATH"])
    environment["PATH"] = os.pathsep.join([str(tmp_path / "one/.venv/bin"), str(tmp_path / "bin"), *path])
    drive("untrusted.e2e.mts", tmp_path)
