"""Score the labelled projects in benchmarks/cases, whose standards are our own writing.

python -m benchmarks.accuracy SCORER [OPTION...]   (the options are the scorer's, such as -v)
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CASES = Path(__file__).parent / "cases"


def laid_out(case: Path, scratch: Path) -> Path:
    """A copy whose labels list its standards, as the scorer expects."""
    copy = shutil.copytree(case, scratch / case.name)
    labels = json.loads((case / "case.json").read_bytes())
    labels["standards"] = sorted(map(str, (copy / "standards").iterdir()))
    (copy / "case.json").write_text(json.dumps(labels))
    return copy


def main(scorer: str, *options: str) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        cases = [laid_out(labels.parent, Path(scratch)) for labels in sorted(CASES.glob("*/case.json"))]
        return subprocess.run([scorer, *options, *cases], check=False).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
