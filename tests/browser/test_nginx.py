"""Two workers under a sub-path, with the commands and configuration of docs/hosting.md."""

import re
import subprocess
from contextlib import ExitStack

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.programs import need
from tests.browser.server import ROOT, App, free_port, running_app, wait_until_serving
from tests.browser.test_digits import draw
from tests.browser.test_your_data import awkward_table, upload
from tests.digits.shapes import MOUSE

MANUAL = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def configuration(port, workers):
    site = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
    site = site.replace("listen 8080", f"listen 127.0.0.1:{port}")
    site = re.sub(r":850([12]);", lambda found: f":{workers[int(found[1]) - 1].port};", site)
    folders = "".join(f"{buffer}_temp_path {buffer};" for buffer in BUFFERS)
    alone = "daemon off; master_process off; pid nginx.pid; events {}"
    return f"{alone} http {{ access_log off; {folders} {site} }}"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    nginx, folder = need("nginx", "nginx", "/usr/sbin/nginx"), tmp_path_factory.mktemp("nginx")
    commands = re.findall(r"^python3 run.py --server.port \d+ (.*)$", MANUAL, re.MULTILINE)
    with ExitStack() as stack:
        workers = [stack.enter_context(running_app(folder, *flags.split())) for flags in commands]
        port = free_port()
        (folder / "nginx.conf").write_text(configuration(port, workers))
        proxy = subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "error.log"])
        stack.enter_context(proxy)
        stack.callback(proxy.kill)
        wait_until_serving(App(port, proxy))
        yield f"http://classroom.test:{port}/knn", workers


def worker_of(lab, workers):
    """The one that holds a websocket. Only one visitor may be connected."""
    lab.page.wait_for_timeout(200)
    [worker] = [
        worker
        for worker in workers
        if any(one.raddr for one in psutil.Process(worker.process.pid).net_connections())
    ]
    return worker


def test_pages_links_and_reloads_stay_under_the_sub_path(visit, site):
    url, _ = site
    lab = visit("?k=2", on=url)
    lab.shows(k=2)
    lab.page.get_by_role("link", name="Dating").click()
    expect(lab["prediction"]).to_have_text("Liked a lot")
    lab["slider-weights"].fill("1")
    assert lab.settle().link["w"] == "1"
    assert lab.page.url.startswith(f"{url}/dating?")
    lab.page.reload()
    lab.shows(w=1)
    lab.page.get_by_role("link", name="Movies").click()
    expect(lab["prediction"]).to_have_text("Action")
    lab.page.reload()
    expect(lab["prediction"]).to_have_text("Action")


def test_a_large_upload_passes_through(visit, site):
    lab = upload(visit("/your-data", on=site[0]), awkward_table(50_000))
    expect(lab["preview"]).to_contain_text("50,000 rows")


def test_visitors_spread_out_and_each_sticks_to_one_worker(visit, site):
    url, workers = site
    lab, ports = visit("/", on=url), set()
    first = worker_of(lab, workers)
    assert [worker_of(lab.open("/"), workers) for _ in range(4)] == [first] * 4
    for _ in range(30):
        lab.page.context.clear_cookies()
        ports.add(worker_of(lab.open("/"), workers).port)
        if len(ports) == 2:
            break
    assert len(ports) == 2


def test_a_student_carries_on_when_their_worker_is_lost(visit, site):
    url, workers = site
    lab = draw(visit("/digits?k=5", on=url), MOUSE[7])
    worker_of(lab, workers).process.kill()
    lab["slider-weights"].fill("1")
    lab.settle().shows(k=5, w=1)
    assert lab.text("prediction") == "7"
