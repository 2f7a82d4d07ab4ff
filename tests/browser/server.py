"""Starts the app, or another Streamlit app, on loopback. The benchmarks use this too."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
FROM_CLONE = (sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py"))


@dataclass
class App:
    port: int
    process: subprocess.Popen

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running_app(data_folder, *flags, port=None, command=FROM_CLONE, cwd=ROOT):
    port = port or free_port()
    process = subprocess.Popen(
        [
            *command,
            *("--server.address", "127.0.0.1", "--server.port", str(port)),
            *("--server.headless", "true", "--browser.gatherUsageStats", "false"),
            *flags,
        ],
        cwd=cwd,
        env=os.environ | {"KNN_LAB_DATA": str(data_folder)},
        stdout=subprocess.DEVNULL,
    )
    try:
        app = App(port, process)
        wait_until_serving(app)
        yield app
    finally:
        process.kill()
        process.wait()


def wait_until_serving(app, seconds=90):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + seconds
    while app.process.poll() is None and time.monotonic() < deadline:
        try:
            return direct.open(app.url, timeout=seconds).close()
        except urllib.error.HTTPError:
            return None  # an answer all the same: the app may be under a sub-path
        except OSError:
            time.sleep(0.02)
    raise RuntimeError("The app did not start")
