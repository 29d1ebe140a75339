"""How long the HTML report of a large generated project takes to open in Chromium.

python benchmarks/report.py [FILES]
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

_THINGS = ("gate", "fence", "shed", "bench", "trough", "screen", "stand", "ladder", "canopy", "shelf")


def build(root: Path, files: int) -> None:
    """Each document has ten values, one of them wrong, and two links."""
    (root / "standards").mkdir()
    clauses = (f"## {n} The {it}\n\nThe {it} shall be at least {n}00 mm high.\n" for n, it in enumerate(_THINGS, 1))
    (root / "standards/code.md").write_text("# Site code\n\n" + "\n".join(clauses))
    for site in range(files):
        values = (f"The {it} is {100 * n - 20 * (n == site % 10 + 1)} mm high.\n" for n, it in enumerate(_THINGS, 1))
        links = "See the [code](../standards/code.md) and the [first site](../region-0/site-0.md).\n"
        path = root / f"region-{site % 8}/site-{site}.md"
        path.parent.mkdir(exist_ok=True)
        path.write_text("\n".join((f"# Site {site}\n", *values, links)))


def measure(report: Path) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.goto(report.as_uri())
        page.evaluate("new Promise(requestAnimationFrame)")
        metrics = {metric["name"]: metric["value"] for metric in session.send("Performance.getMetrics")["metrics"]}
    print(f"{report.stat().st_size / 1e6:.1f} MB, opened in {metrics['TaskDuration']:.2f} s of the page's CPU time")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 3000)
        command = Path(sys.executable).with_name("coherence")
        subprocess.run([command, "review", "-o", "report.html"], cwd=folder, check=True)
        measure(Path(folder, "report.html"))
