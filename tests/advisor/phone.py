"""The advisor in Chromium, on a small phone's screen. Run this file to retake docs/advisor.png."""

import shlex
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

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

# Presses some controls, and then reads all that the view of the game shows.
PRESS_AND_LOOK = """async (selectors) => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const shown = (selector) => all(selector).filter((part) => !part.closest("[hidden]"));
    const cells = (row) => [...row.children].map((cell) => cell.textContent);
    const solved = async () => {
        while (shown("[aria-busy=true]").length) await new Promise((go) => setTimeout(go, 5));
    };
    await solved();
    for (const selector of selectors) {
        const [control] = shown(selector);
        if (!control) throw new Error(`${selector} is not on the screen`);
        control.click();
        await solved();
    }
    const texts = ["title", "verdict", "reason", "aim", "prompt", "notice", "chosen"];
    const tray = {};
    for (const place of shown("#tray button:not(.empty)")) {
        (tray[place.className] ??= []).push(Number(place.firstChild.dataset.face));
    }
    return {
        ...Object.fromEntries(texts.map((id) => [id, document.getElementById(id).textContent])),
        next: shown("#next")[0]?.textContent ?? "",
        tray,
        moves: all("#moves tbody tr").map(cells),
        board: all("#board li > *").map(cells),
        candidates: shown("#players button").map((key) => key.textContent),
    };
}"""

# What sticks out of the screen or of its own box, or is too small for a thumb.
MISFITS = """() => [...document.querySelectorAll("#app *")].filter((part) => {
    const { width, height, left, right } = part.getBoundingClientRect();
    if (!part.checkVisibility() || part.matches(".spoken, .die, .die *")) return false;
    const edge = document.getElementById("root").clientWidth;
    const isSmall = part.matches("button, summary, input, select, a")
        && Math.min(width, height) < 43.9;
    const isCut = part.clientWidth && part.scrollWidth > part.clientWidth + 1;
    const isField = part.matches("input, bdi, #tray .thrown");
    return isSmall || (isCut && !isField) || left < 0 || right > edge + 0.5;
}).map((part) => part.outerHTML.slice(0, 120))"""

# A tap on nothing, so that the next one is not taken for the second half of a double tap.
ELSEWHERE = "document.body.dispatchEvent(new MouseEvent('click', { detail: 1, clientY: -99 }))"


def browser_path():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path(), args=FLAGS)
        yield browser
        browser.close()


def dice_keys(dice):
    return [f"#faces [value='{face}']" for face in dice]


def score_keys(*scores):
    return [key for score in scores for key in ("#score", f"#score-keys [value='{score}']")]


def cargo_keys(dice, left):
    return ["#cargo", *dice_keys(dice), f"#lefts [value='{left}']"]


def choice_keys(**choices):
    radios = [f"[name={name}][value='{value}']" for name, value in choices.items()]
    return ["#summary", *radios, "#done"]


def reviewed(scc, folder, record):
    """The answer of the command that stands on a record's first line."""
    _, _, command, file, *options = shlex.split(record.splitlines()[0])
    (folder / file).write_text(record, encoding="utf-8")
    run = scc(f"{command} --format json", folder / file, *options)
    assert run.err == ""
    return run.json


class Phone:
    """One tab. It notes each request for anything but the files opened, and each complaint."""

    def __init__(self, context):
        self.tab = context.new_page()
        self.tab.set_default_timeout(30_000)
        self.opened, self.requests, self.complaints = set(), [], []
        self.tab.on("request", self.note_request)
        self.tab.on("console", lambda message: self.complaints.append(message.text))
        self.tab.on("pageerror", lambda error: self.complaints.append(str(error)))

    def note_request(self, request):
        if request.url.split("#")[0] not in self.opened:
            self.requests.append(request.url)

    def open(self, path):
        self.path = path
        self.opened.add(Path(path).as_uri())
        self.tab.goto(Path(path).as_uri())
        self.tab.wait_for_selector("#app", state="attached")
        return self

    def reload(self):
        return self.open(self.path).press()

    def put_down(self):
        """Make it as good as new."""
        self.tab.evaluate("localStorage.clear()")
        self.tab.emulate_media(media="null", color_scheme="light")
        self.tab.set_viewport_size(SCREEN["viewport"])
        self.requests.clear()
        self.complaints.clear()

    def press(self, *selectors):
        """Quicker than a thumb, through the same controls. Gives what the screen then shows."""
        return SimpleNamespace(**self.tab.evaluate(PRESS_AND_LOOK, selectors))

    def tap(self, *selectors):
        """With a thumb, which has to reach each control."""
        for selector in selectors:
            self.tab.tap(selector)
            self.press()
            self.tab.evaluate(ELSEWHERE)
        return self.press()

    def choose(self, **choices):
        return self.press(*choice_keys(**choices))

    def fill(self, names=(), **numbers):
        """Types in the fields of the choices."""
        self.press("#summary")
        for player, name in enumerate(names):
            self.type_in(f"#names input >> nth={player}", name)
        for field, number in numbers.items():
            self.type_in(f"#{field}", number)
        return self.press("#done")

    def type_in(self, field, text):
        """A field among the choices, which are open. It may be one of the rare ones."""
        self.tab.evaluate("document.getElementById('more').open = true")
        self.tab.fill(field, str(text))
        self.tab.press(field, "Enter")
        return self.press()

    def throw(self, dice):
        return self.press(*dice_keys(dice))

    def scores(self, *scores):
        return self.press(*score_keys(*scores))

    def rows(self, selector):
        return self.tab.eval_on_selector_all(
            selector, "rows => rows.map(row => [...row.children].map(cell => cell.textContent))"
        )

    def records(self):
        self.press("#show-evening")
        texts = self.tab.locator("#tonight textarea").all_text_contents()
        self.press("#show-play")
        return texts


def retake(picture):
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        page = solver.page(Path(folder, "advisor.html"), players=4, variant="shifting-cargo")
        phone = Phone(browser.new_context(**SCREEN)).open(page.path)
        phone.fill(["Ann", "Bob", "Cy", "Dee"])
        phone.scores(8, "bust", 11, 5, 9, "bust")
        phone.throw("62546")
        phone.tab.evaluate("document.activeElement.blur()")
        phone.tab.screenshot(path=picture, scale="css")


if __name__ == "__main__":
    retake(Path(__file__).parents[2] / "docs" / "advisor.png")
