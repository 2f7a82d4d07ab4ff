"""Firefox, WebKit and an old Chromium behind one interface. Playwright drives only the last."""

import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

import requests
from marionette_driver.marionette import Marionette

from tests.browser.programs import need
from tests.browser.server import free_port

# What iOS 17.0 or Chrome 112 lacks. Syntax and CSS cannot be taken away like this.
REMOVE_NEWER_BUILT_INS = """
for (const [owner, names] of [
  [Iterator.prototype, "toArray map filter take drop flatMap reduce forEach some every find"],
  [Set.prototype, "union intersection difference symmetricDifference"],
  [Set.prototype, "isSubsetOf isSupersetOf isDisjointFrom"],
  [Map.prototype, "getOrInsert getOrInsertComputed"],
  [WeakMap.prototype, "getOrInsert getOrInsertComputed"],
  [Object, "groupBy"], [Map, "groupBy"], [Array, "fromAsync"], [Promise, "withResolvers try"],
  [URL, "canParse parse"], [URLSearchParams.prototype, "size"], [AbortSignal, "any"],
  [RegExp, "escape"], [Error, "isError"], [Math, "sumPrecise f16round"], [JSON, "rawJSON"],
  [Uint8Array, "fromBase64 fromHex"], [Uint8Array.prototype, "toBase64 toHex setFromBase64"],
  [ArrayBuffer.prototype, "transfer transferToFixedLength"], [Intl, "DurationFormat"],
  [Blob.prototype, "bytes"], [Response.prototype, "bytes"],
  [ReadableStream, "from"], [ReadableStream.prototype, "values"],
  [Element.prototype, "checkVisibility moveBefore setHTMLUnsafe"],
  [HTMLElement.prototype, "popover showPopover hidePopover togglePopover"],
  [Document.prototype, "startViewTransition"], [PointerEvent.prototype, "getCoalescedEvents"],
  [window, "Iterator Float16Array Temporal URLPattern requestIdleCallback scheduler navigation"],
]) for (const name of names.split(" ")) delete owner[name];
delete ReadableStream.prototype[Symbol.asyncIterator];
"""


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)


class Engine:
    """A subclass has `go(url)`, `evaluate(expression)`, `hold(*spots)` and `release()`."""

    def read(self, test_id, member):
        return self.evaluate(f"document.querySelector('[data-testid={test_id}]')?.{member}")

    def wait_for(self, test_id, member, value):
        until(lambda: self.read(test_id, member) == value)

    def open(self, url):
        self.go(url)
        self.wait_for("live-view", "dataset.settled", "true")

    def spot(self, test_id, across=0.5, down=0.5):
        box = self.read(test_id, "getBoundingClientRect().toJSON()")
        return round(box["x"] + across * box["width"]), round(box["y"] + down * box["height"])


class Firefox(Engine):
    def __init__(self, driver):
        self.driver, self.go, self.release = driver, driver.navigate, driver.actions.release

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def hold(self, first, *rest):
        moves = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        moves.pointer_move(*first).pointer_down()
        for spot in rest:
            moves.pointer_move(*spot, duration=100)
        moves.perform()


class WebKit(Engine):
    """Plain W3C WebDriver calls."""

    def __init__(self, client, url):
        self.client, self.url = client, url
        self.url += "/" + self.post("", capabilities={})["sessionId"]
        self.post("/window/rect", width=1366, height=900)

    def post(self, command, /, **body):
        reply = self.client.post(self.url + command, json=body, timeout=60)
        assert reply.ok, reply.text
        return reply.json()["value"]

    def go(self, url):
        self.post("/url", url=url)

    def evaluate(self, expression):
        return self.post("/execute/sync", script=f"return {expression}", args=[])

    def hold(self, *spots):
        first, *rest = ({"type": "pointerMove", "x": x, "y": y, "duration": 100} for x, y in spots)
        self.act(first, {"type": "pointerDown", "button": 0}, *rest)

    def release(self):
        self.act({"type": "pointerUp", "button": 0})

    def act(self, *actions):
        self.post("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])


class Chromium(Engine):
    def __init__(self, lab):
        self.go, self.evaluate = lab.page.goto, lab.page.evaluate
        self.hold, self.release = lab.hold, lab.page.mouse.up


@contextmanager
def running_firefox():
    program = need("Firefox", "firefox-esr", "firefox")
    driver = Marionette(bin=program, port=free_port(), headless=True, gecko_log="-")
    try:
        driver.start_session()
        driver.set_window_rect(width=1366, height=900)
        yield Firefox(driver)
    finally:
        driver.cleanup()


@contextmanager
def running_webkit():
    port = free_port()
    screen = [need("Xvfb", "xvfb-run"), "-a", "-s", "-screen 0 1400x1000x24"]
    driver = [need("WebKit's driver", "WebKitWebDriver"), "--host=127.0.0.1", f"--port={port}"]
    process = subprocess.Popen([*screen, *driver], start_new_session=True)
    try:
        with requests.Session() as client:
            client.trust_env = False

            def is_listening():
                with suppress(requests.ConnectionError):
                    return client.get(f"http://127.0.0.1:{port}/status", timeout=60).ok

            until(is_listening)
            yield WebKit(client, f"http://127.0.0.1:{port}/session")
    finally:
        os.killpg(process.pid, signal.SIGTERM)  # the screen, the driver and the browser
        process.wait()
