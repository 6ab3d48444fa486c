"""The advisor in Chromium, on a small phone's screen. Run this file to retake docs/advisor.png."""

import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import solver

BROWSERS = "chromium", "chromium-browser", "google-chrome"
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
]
SCREEN = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def browser_path():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path(), args=FLAGS)
        yield browser
        browser.close()


class Phone:
    """One tab. It notes each request for anything but the files opened, and each complaint."""

    def __init__(self, browser, **settings):
        self.tab = browser.new_context(**SCREEN | settings).new_page()
        self.tab.set_default_timeout(20_000)
        self.opened, self.requests, self.complaints = set(), [], []
        self.tab.on("request", lambda r: r.url in self.opened or self.requests.append(r.url))
        self.tab.on("console", lambda message: self.complaints.append(message.text))
        self.tab.on("pageerror", lambda error: self.complaints.append(str(error)))

    def open(self, path):
        self.opened.add(Path(path).as_uri())
        self.tab.goto(Path(path).as_uri())
        return self

    def put_down(self):
        """Make it as good as new."""
        self.tab.evaluate("localStorage.clear()")
        self.tab.emulate_media(media="null", color_scheme="light")
        self.requests.clear()
        self.complaints.clear()

    def choose(self, scores=None, **choices):
        self.tab.tap("summary")
        for name, value in choices.items():
            self.tab.tap(f"input[name={name}][value='{value}']")
        self.tab.tap("summary")
        if scores is not None and self.tab.is_enabled("#new-round"):
            self.tab.tap("#new-round")
        for score in scores or ():
            self.tab.select_option("select.next:visible", str(score))

    def tap_dice(self, dice):
        for face in dice:
            self.tab.tap(f"#faces [value='{face}']")

    def tap_left(self, left):
        self.tab.tap(f"#lefts [value='{left}']")

    def enter(self, dice, left):
        self.tap_dice(dice)
        self.tap_left(left)

    def text(self, selector):
        return self.tab.text_content(selector)

    def rows(self, selector):
        return self.tab.eval_on_selector_all(
            selector, "rows => rows.map(row => [...row.children].map(cell => cell.textContent))"
        )

    def moves(self):
        return self.rows("#moves tbody tr")

    def tray(self):
        """The faces on the table, by the part that they play."""
        parts = {}
        script = "dice => dice.map(die => [die.className, Number(die.value)])"
        for part, face in self.tab.eval_on_selector_all("#tray button:not(.empty)", script):
            parts.setdefault(part, []).append(face)
        return parts


def retake(picture):
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        phone = Phone(browser).open(solver.page(Path(folder, "advisor.html")).path)
        phone.choose(goal="win", players=4, reroll="any", scores=[9, "bust"])
        phone.enter("62546", 2)
        phone.tab.screenshot(path=picture, scale="css")


if __name__ == "__main__":
    retake(Path(__file__).parents[3] / "docs" / "advisor.png")
