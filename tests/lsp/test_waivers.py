import subprocess
import sys

from tests.lsp.sample import FILES


def test_the_server_follows_the_file_of_waivers(start, write):
    root = write(FILES)
    client = start(root)
    design = client.open(root / "design.md")
    client.expect(design, "700 mm")
    command = [
        sys.executable,
        "-c",
        "from coherence_ls.cli import main; main()",
        "waive",
        "--all",
        "--reason",
        "agreed",
    ]
    subprocess.run(command, cwd=root, check=True, capture_output=True)
    client.expect(design)
    (root / "coherence-waivers.jsonl").unlink()
    client.expect(design, "700 mm")
