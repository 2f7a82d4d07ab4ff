import asyncio
import gzip
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import requests
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

from benchmarks.students import Student
from knn_lab import widgets
from knn_lab.paths import LESSONS
from knn_lab.server import compression, start_up
from tests.browser.server import ROOT, running_app


def test_100_arrive_together_at_a_cold_server_and_none_sees_an_error(data_folder):
    async def arrive(number):
        async with Student.visit(app.port, LESSONS[number % len(LESSONS)]) as student:
            return await student.ask({"k": "2"}, {}, None, passing=False)  # a notice raises

    async def together():
        return await asyncio.wait_for(asyncio.gather(*map(arrive, range(100))), 120)

    # In a thread, because Playwright may hold this one's event loop.
    with running_app(data_folder) as app, ThreadPoolExecutor() as thread:
        views = thread.submit(asyncio.run, together()).result()
    assert [len(view["applied"]) for view in views] == [1] * 100


def test_numpy_is_not_loaded_before_its_threads_are_limited():
    check = "import app, numpy, threadpoolctl as t; print(t.threadpool_info()[0]['num_threads'])"
    many = os.environ | {"OMP_NUM_THREADS": "2", "OPENBLAS_NUM_THREADS": "2"}
    threads = subprocess.check_output([sys.executable, "-c", check], cwd=ROOT, env=many)
    assert threads.strip() == b"1"


def test_a_request_from_another_site_is_refused_without_a_lookup(monkeypatch):
    lookup = Mock()
    monkeypatch.setattr(net_util, "get_internal_ip", lookup)
    monkeypatch.setattr(net_util, "get_external_ip", lookup)
    assert not is_url_from_allowed_origins("http://elsewhere.test")
    assert lookup.call_count == 2  # so these are the functions that Streamlit would call
    start_up.stay_offline()
    assert not is_url_from_allowed_origins("http://elsewhere.test")
    assert lookup.call_count == 2


def test_a_file_is_compressed_once(tmp_path):
    (script := tmp_path / "a.js").write_bytes(b"first")
    compression.compressed(script).result()
    script.write_bytes(b"second")
    assert gzip.decompress(compression.compressed(script).result()) == b"first"


def test_only_scripts_and_styles_are_served_and_in_the_encoding_asked_for(data_folder):
    with running_app(data_folder) as app, requests.Session() as client:
        client.trust_env = False
        folder = f"{app.url}/widgets/{widgets.VERSION}"
        for encoding in ("gzip", "identity"):
            reply = client.get(f"{folder}/board.js", headers={"Accept-Encoding": encoding})
            assert reply.headers.get("Content-Encoding", "identity") == encoding
            assert reply.content == widgets.FILES["board.js"]
        assert client.get(f"{folder}/__init__.py").status_code == 404
