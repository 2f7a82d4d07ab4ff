"""Using a lesson as a student would."""

from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

PROJECTOR = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


class Lab:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.script_errors, self.outside_requests = [], []
        page.on("pageerror", lambda error: self.script_errors.append(str(error)))
        page.on("request", self.note_request)

    def note_request(self, request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.netloc != urlsplit(self.url).netloc:
            self.outside_requests.append(request.url)

    def __getitem__(self, test_id):
        return self.page.get_by_test_id(test_id)

    def open(self, path):
        self.page.goto(self.url + path)
        return self.settle()

    def settle(self):
        """Wait until everything that was asked of Python has been painted."""
        expect(self["live-view"]).to_have_attribute("data-settled", "true", timeout=60_000)
        return self

    def shows(self, **settings):
        """Wait until the picture for these values of k, w and p is painted."""
        for name, value in settings.items():
            expect(self["live-view"]).to_have_attribute(f"data-{name}", str(value))

    def expect_connected(self, connected):
        state = str(connected).lower()
        expect(self["live-view"]).to_have_attribute("data-connected", state, timeout=60_000)

    def click(self, test_id):
        self[test_id].click()
        return self.settle()

    def text(self, test_id):
        return self[test_id].inner_text()

    @property
    def link(self):
        self.page.wait_for_timeout(400)  # the URL is written a moment after the change
        return dict(parse_qsl(urlsplit(self.page.url).query))

    def spot(self, target, across=0.5, down=0.5):
        """A place within an element, as shares of its width and height."""
        element = self[target] if isinstance(target, str) else target
        element.scroll_into_view_if_needed()
        box = element.bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def hold(self, *spots):
        """Press the mouse at the first spot, move through the rest, and keep holding."""
        self.page.mouse.move(*spots[0])
        self.page.mouse.down()
        for spot in spots[1:]:
            self.page.mouse.move(*spot, steps=6)

    def release(self):
        self.page.mouse.up()
        return self.settle()

    def swipe(self, *spots):
        """The same with a finger, which is lifted at the end."""
        screen = self.page.context.new_cdp_session(self.page)
        for i, (x, y) in enumerate(spots):
            touch = {"type": "touchMove" if i else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            screen.send("Input.dispatchTouchEvent", touch)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return self.settle()
