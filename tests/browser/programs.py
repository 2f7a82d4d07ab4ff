import os
import shutil

import pytest


def need(program, *names):
    """The program's path. Without it a test is skipped, except in CI."""
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        message = f"{program} is not on PATH: see 'Tests' in the README"
        pytest.fail(message) if os.environ.get("CI") else pytest.skip(message)
    return path
