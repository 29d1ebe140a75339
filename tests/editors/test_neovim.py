import json
import subprocess
from pathlib import Path

import pytest

from coherence_ls import __version__, readers
from tests.lsp.sample import DESIGN, FILES

CLONE = Path(__file__).parents[2]


@pytest.fixture
def design(write):
    return write(FILES) / "design.md"


@pytest.fixture
def play(require, environment, tmp_path_factory):
    """Play a scene of session.lua, in a Neovim that has this repository as its one package and no configuration."""
    home = tmp_path_factory.mktemp("neovim")
    packages = home / "nvim" / "site" / "pack" / "plugins" / "start"
    packages.mkdir(parents=True)
    (packages / "coherence-ls").symlink_to(CLONE)
    environment |= {f"XDG_{kind}_HOME": str(home) for kind in ("CACHE", "CONFIG", "DATA", "STATE")}

    def play(*scene):
        command = [require("nvim"), "-n", "-u", "NORC", "-l", Path(__file__).with_name("session.lua"), *scene]
        result = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=400)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    return play


def test_neovim_shows_the_diagnostic_and_applies_the_fix(play, design):
    assert play("fix", design) == {"text": "700 mm", "code": "limit-violated", "source": "coherence"}
    assert design.read_text(encoding="utf-8") == DESIGN.replace("700 mm", "900 mm")


def test_every_format_has_a_filetype_that_starts_the_server(play):
    names = [f"a{suffix}" for suffix in readers.SUFFIXES if not readers.is_spreadsheet(suffix)]
    assert play("unserved", *names, "a.py") == ["a.py"]


def test_checkhealth_names_the_version(play, design):
    seen = play("health", design, "coherence")
    assert f"OK coherence {__version__}" in seen["report"]
    assert seen["messages"] == []


def test_a_missing_server_is_reported_with_how_to_install_it(play, design):
    seen = play("health", design, "no-such-program")
    assert "ERROR The program `no-such-program` was not found." in seen["report"]
    [message] = seen["messages"]
    assert Path(message.split("pipx install '")[1].split("'")[0]).samefile(CLONE)


def test_answers_go_to_the_quickfix_list(play, design):
    best = play("ask", design, "How wide must the escape hatch be?")
    assert (best["file"], best["line"]) == ("hatches.md", 5)
    assert "at least 900 mm" in best["text"]


def test_a_finding_is_explained(play, design):
    assert "700 mm" in play("explain", design)


@pytest.mark.parametrize("way", ["command", "code action"])
def test_a_waiver_keeps_its_reason(play, design, way):
    play("waive", design, way, "Approved as a deviation")
    assert "Approved as a deviation" in design.with_name("coherence-waivers.jsonl").read_text(encoding="utf-8")
