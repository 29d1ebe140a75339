import os
import shutil
import sysconfig

import pytest


@pytest.fixture(scope="session")
def require():
    """The path of a program. Without it a test is skipped, but fails in CI."""

    def require(*names):
        path = next(filter(None, map(shutil.which, names)), None)
        if path is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
        return path

    return require


@pytest.fixture
def environment():
    """That of a user who has `coherence` on PATH."""
    return os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
