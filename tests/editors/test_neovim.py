import json
import os
import subprocess
import sysconfig
from pathlib import Path

from tests.lsp.sample import DESIGN, FILES

HERE = Path(__file__).parent


def test_neovim_shows_the_diagnostic_and_applies_the_fix(nvim, write, tmp_path_factory):
    design = write(FILES) / "design.md"
    home = str(tmp_path_factory.mktemp("neovim"))
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    script, plugin = HERE / "fix_in_neovim.lua", HERE.parents[1] / "editors" / "neovim"
    result = subprocess.run(
        [nvim, "--headless", "--clean", "-n", "-l", script, plugin, design],
        env=os.environ | {"PATH": path, "XDG_STATE_HOME": home, "XDG_CACHE_HOME": home},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=150,
    )
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout) == {"text": "700 mm", "code": "limit-violated", "source": "coherence"}
    assert design.read_text(encoding="utf-8") == DESIGN.replace("700 mm", "900 mm")
