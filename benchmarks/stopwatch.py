"""Times in a real browser: from the user's input to the frame that shows its result."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.timing import REFERENCE
from tests.browser.driving import PROJECTOR

SETTLED = "document.querySelector('[data-testid=live-view]')?.dataset.settled === 'true'"

# The clock starts at the browser's own stamp on the input, and stops once the first frame in which
# the result stands has been drawn. Nothing outside the page is timed.
# It asks for a frame only once the page has changed. If one were always on order, Chromium would
# hold back the server's reply from each key-up until that frame, as it does for no real user.
ARM = """([start, done]) => {
  const isDone = new Function("return " + done);
  window.stopwatch = new Promise((resolve) => addEventListener(start, ({ timeStamp }) => {
    const changes = new MutationObserver(() => {
      if (!isDone()) return;
      changes.disconnect();
      requestAnimationFrame(check);
    });
    const check = () => isDone()
      ? setTimeout(() => resolve(performance.now() - timeStamp))
      : changes.observe(document, { subtree: true, attributes: true, childList: true });
    requestAnimationFrame(check);
  }, { once: true, capture: true }));
}"""


def input_to_picture(
    page: Page, act: Callable[[], object], done: str = SETTLED, start: str = "keydown"
) -> float:
    """Milliseconds from the `start` event that `act` causes until the JavaScript `done` holds."""
    page.evaluate(ARM, [start, done])
    act()
    return page.evaluate("window.stopwatch")


def new_visitor(browser: Browser) -> Page:
    page = browser.new_context(**PROJECTOR).new_page()
    page.set_default_timeout(120_000)
    return page


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@contextmanager
def book_data() -> Iterator[Path]:
    """A data folder with the files that the baseline reads, so that both do the same work."""
    with tempfile.TemporaryDirectory() as folder:
        for name in ("datingTestSet.txt", "digits.zip"):
            shutil.copy(REFERENCE / "data" / "book" / name, folder)
        yield Path(folder)
