"""Whatever the system does to a command: no traceback, no stale finding, no damaged file."""

import os
import signal
import subprocess
import sys

import pytest

from tests.cli.running import STANDARD, WRONG, ids, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals, pipes and limits")

FILES = {
    "standards/s.md": STANDARD,
    "a.md": WRONG + "\nThe bee house is dry.\n",
    "g.csv": "term,forbidden\nhive,bee house\n",
    "coherence.toml": 'glossary = "g.csv"',
    "r.html": '<meta name="generator" content="coherence">',
}
WRITERS = ["check --fix", "waive --all --reason agreed", "feedback {id} different", "review -o r.html"]
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (9, 9))"
SIGNAL_IN_WRITE = "import os; os.fsync = lambda file: os.kill(os.getpid(), {})"


@pytest.fixture
def root(write, monkeypatch):
    monkeypatch.chdir(root := write(FILES))
    return root


def start(command, before="", **options):
    script = f"{before}\nfrom coherence_ls.cli import main; main()"
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    return subprocess.Popen([sys.executable, "-B", "-c", script, *command.split()], **options)


def finish(process):
    _, errors = process.communicate(timeout=120)
    assert not any(sign in errors for sign in ("Traceback", "internal error", "Exception ignored")), errors
    return process.returncode, errors


def contents(root):
    return {file.relative_to(root).as_posix(): file.read_text() for file in root.rglob("*") if file.is_file()}


@pytest.mark.parametrize("command", WRITERS)
def test_a_full_disk_changes_nothing(root, command):
    status, errors = finish(start(command.format(id=ids()[0]), FULL_DISK))
    assert (status, "cannot be written" in errors) == (2, True)
    assert contents(root) == FILES


@pytest.mark.parametrize("command", WRITERS)
def test_a_kill_in_the_middle_of_a_write_leaves_at_most_a_hidden_draft(root, command):
    before = ids()
    assert finish(start(command.format(id=before[0]), SIGNAL_IN_WRITE.format(signal.SIGKILL)))[0] == -signal.SIGKILL
    assert {name: text for name, text in contents(root).items() if not name.startswith(".coherence-")} == FILES
    assert ids() == before


def test_ctrl_c_leaves_nothing_behind(root):
    heeded = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "  # a background job ignores it
    assert finish(start("check --fix", heeded + SIGNAL_IN_WRITE.format(signal.SIGINT)))[0] == 130
    assert contents(root) == FILES


def test_a_closed_pipe_ends_the_command_quietly(root):
    reading, writing = os.pipe()
    os.close(reading)
    assert finish(start("check", stdout=writing))[1] == ""
    os.close(writing)


def test_output_to_a_full_disk_is_not_taken_for_a_result(root):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        assert finish(start("check --format json", stdout=full))[0] == 2


def test_of_two_writers_at_once_neither_loses_the_others_work(root):
    dawdling = "import pathlib, time, os; pathlib.Path.replace = lambda a, b: (time.sleep(1), os.replace(a, b))"
    wanted = ids()
    processes = [start(f"waive {each} --reason agreed", dawdling) for each in wanted]
    refused = [each for each, process in zip(wanted, processes, strict=True) if finish(process)[0] != 0]
    assert len(refused) < len(wanted) == 2
    assert ids() == refused


def test_a_pipe_and_a_loop_of_links_take_down_nothing_else(root):
    for name in ("x.md", "x.docx", "y.html", "standards/x.pdf", ".gitignore", "pyproject.toml"):
        os.mkfifo(root / name)
    (root / "loop.md").symlink_to("loop.md")
    (root / "again").symlink_to(".")
    result = run("check")
    assert (result.exit_code, result.stderr.count("is not an ordinary file")) == (2, 4)
    assert "1.8 m" in result.stdout and "internal error" not in result.stderr


def test_a_change_that_keeps_size_and_time_is_not_answered_from_the_cache(root):
    before, status = ids(), (root / "a.md").stat()
    (root / "a.md").write_text(FILES["a.md"].replace("1.8", "2.8"))
    os.utime(root / "a.md", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert ids() == before[1:]
