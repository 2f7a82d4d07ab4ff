"""A teacher and phones, in real browsers. tests/classroom has the rest."""

import re
import subprocess
from contextlib import ExitStack

import pytest
import segno
from playwright.sync_api import expect

from tests.browser.classes import running_class, teachers_path
from tests.browser.programs import need
from tests.browser.server import App, free_port, wait_until_serving
from tests.browser.test_nginx import MANUAL, configuration

SCROLLS = """() => [...document.querySelectorAll("[data-testid=stMain], .board")]
    .some((box) => box.scrollHeight > box.clientHeight + 1)"""


@pytest.fixture
def server():
    """Each test starts its own."""


def go_to(teacher, step):
    teacher.click("contents").click(f"to-{step}")


def expect_code(teacher, button, url):
    teacher[button].click()
    card = teacher.page.locator(".classroom")
    expect(card).to_contain_text(url)
    expect(card.locator("img")).to_have_attribute("src", segno.make_qr(url).png_data_uri(scale=16))
    expect(card).to_be_in_viewport(ratio=1)
    teacher.page.keyboard.press("Escape")
    expect(card).to_have_count(0)


def test_a_question_outlasts_reloads_and_a_killed_server(visit, data_folder):
    with running_class(data_folder) as app:  # which ends with kill -9
        phone = visit("/class?lang=zh", on=app, phone=True)
        teacher = visit(teachers_path(data_folder) + "&present=1", on=app)
        assert "key" not in teacher.link and "knn_lab_key" not in teacher.page.evaluate(
            "document.cookie"
        )
        expect_code(teacher, "qr-class", f"{app.url}/class")
        other = visit("/class", on=app, phone=True)
        expect(teacher["class-count"]).to_have_text("2")
        go_to(teacher, "k-nearest")
        other["guess"].first.dblclick()
        expect(teacher["poll-count"]).to_have_text("1")
        other.page.close()
        expect(teacher["class-count"]).to_have_text("1")
        phone["alias"].click()
        phone["name-text"].fill("<img src=x>")
        phone.click("name-send")
        alias = phone.text("alias")
    phone.expect_connected(False)
    phone["guess"].last.click()
    with running_class(data_folder, port=app.port):
        expect(teacher["poll-count"]).to_have_text("2")
        phone.page.reload()
        expect(phone["guess"].last).to_have_attribute("aria-pressed", "true")
        assert (phone.text("alias"), phone.text("own-name")) == (alias, "<img src=x>")
        for shown in ("poll-tally", "outcome"):
            expect(phone["outcome"]).to_have_count(0)
            teacher.page.keyboard.press("PageDown")
            expect(teacher[shown]).to_be_visible()
            assert not teacher.settle().page.evaluate(SCROLLS)
        expect(phone["outcome"]).to_be_visible()
        teacher.page.keyboard.press("PageDown")
        expect(phone["task"]).to_have_count(0)

        teacher.click("panel-students").click("show-private")
        expect(teacher.page.get_by_role("dialog")).to_contain_text("<img src=x>")
        teacher.page.reload()
        expect(teacher.settle().page.get_by_role("dialog")).not_to_contain_text("<img")


def test_a_class_spans_two_workers_behind_nginx(visit, data_folder, tmp_path):
    nginx, port = need("nginx", "nginx", "/usr/sbin/nginx"), free_port()
    commands = re.findall(r"^python3 run.py --server.port \d+ (.*)$", MANUAL, re.MULTILINE)
    with ExitStack() as stack:
        workers = [stack.enter_context(running_class(data_folder, *c.split())) for c in commands]
        (tmp_path / "nginx.conf").write_text(configuration(port, workers))
        proxy = subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"])
        stack.enter_context(proxy)
        stack.callback(proxy.kill)
        wait_until_serving(App(port, proxy))
        site = f"http://classroom.test:{port}/knn"
        # Straight to each worker, as nginx might put both on the teacher's.
        phones = [visit("/knn/class", on=worker, phone=True) for worker in workers]
        teacher = visit(teachers_path(data_folder), on=site)
        assert teacher.page.url.startswith(f"{site}/class") and "key" not in teacher.link
        expect_code(teacher, "qr-class", f"{site}/class")
        expect(teacher["class-count"]).to_have_text("2")
        teacher.open("/movies?task=genre")
        expect_code(teacher, "qr-", f"{site}/?data=four&x=101&y=20&k=3&task=genre")
        teacher.click("send-view")["back-to-class"].click()
        for phone in phones:
            phone["guess"].first.click()
        expect(teacher["poll-count"]).to_have_text("2")
        teacher.page.keyboard.press("ArrowRight")
        expect(teacher["poll-tally"]).to_be_visible()
        teacher.click("reveal")
        for phone in phones:
            expect(phone["outcome"]).to_be_visible()
