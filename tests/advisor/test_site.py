"""`page --site`: the folder, and a browser that installs it."""

import shlex
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

import solver
from solver.output import folder as folders
from tests.advisor.phone import FLAGS, SCREEN, Phone, browser_path

PUBLISHED = Path(__file__).parents[2] / "docs" / "app"


def contents(folder):
    """Each file by name, whatever line ends a checkout has given it."""
    return {path.name: path.read_bytes().replace(b"\r\n", b"\n") for path in folder.iterdir()}


def test_the_published_site_is_current(tmp_path):
    solver.page(site=tmp_path)
    written, published = contents(tmp_path), contents(PUBLISHED)
    stale = [name for name in written | published if written.get(name) != published.get(name)]
    assert not stale, "Run: scc-solve page --site docs/app"


def test_the_result_names_the_page_and_cites_the_folder(scc, tmp_path):
    folder = tmp_path / "new" / "my site"
    page = solver.page(site=folder, players=4)
    assert (Path(page.path), page.site) == (folder / "index.html", str(folder))
    assert page.size == (folder / "index.html").stat().st_size
    first = contents(folder)
    shutil.rmtree(folder)
    assert scc("page", *shlex.split(page.citation().split(": scc-solve page")[1])).status == 0
    assert contents(folder) == first


def test_a_new_site_replaces_the_old_and_leaves_other_files(tmp_path):
    solver.page(site=tmp_path)
    (tmp_path / "CNAME").write_text("mine")
    old = contents(tmp_path)
    solver.page(site=tmp_path, players=4)
    changed = {name for name, content in contents(tmp_path).items() if content != old[name]}
    assert changed == {"index.html", "worker.js", "manifest.txt"}


@pytest.mark.parametrize("has_site", [False, True])
@pytest.mark.parametrize("name", ["index.html", "icon-192.png", "worker.js", "manifest.txt"])
def test_a_file_that_no_site_wrote_is_never_replaced(tmp_path, name, has_site):
    if has_site:
        solver.page(site=tmp_path)
    (tmp_path / name).write_text('{"mine": 1}')
    before = contents(tmp_path)
    with pytest.raises(solver.QuestionError, match=name):
        solver.page(site=tmp_path, players=4)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("files_written", range(1, 4))
def test_a_run_that_was_interrupted_can_be_redone(tmp_path, monkeypatch, files_written):
    folder, write_whole, paths = tmp_path / "site", folders.write_whole, []

    def write_until_interrupted(path, *rest):
        if len(paths) == files_written:
            raise KeyboardInterrupt
        paths.append(path)
        write_whole(path, *rest)

    solver.page(site=folder)
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(folders, "write_whole", write_until_interrupted)
        solver.page(site=folder, players=4)
    solver.page(site=folder, players=5)
    solver.page(site=tmp_path / "fresh", players=5)
    assert contents(folder) == contents(tmp_path / "fresh")


def test_a_folder_that_cannot_be_written_is_refused(tmp_path):
    (tmp_path / "file").write_text("mine")
    refusals = [
        ({"site": tmp_path / "file"}, "that is a file"),
        ({"site": tmp_path / "file" / "site"}, "cannot be written"),
        ({"site": ""}, "--site"),
        ({"site": tmp_path / "site", "output": tmp_path / "a.html"}, "Give only one"),
    ]
    for options, reason in refusals:
        with pytest.raises(solver.QuestionError, match=reason):
            solver.page(**options)
    assert contents(tmp_path) == {"file": b"mine"}


# In a browser


class Host(SimpleHTTPRequestHandler):
    """Like some real hosts, it redirects index.html to its folder. It lets nothing be cached, so
    whatever opens without it comes from the service worker."""

    def send_head(self):
        del self.headers["If-Modified-Since"]
        if not self.path.endswith("/index.html"):
            return super().send_head()
        self.send_response(301)
        self.send_header("Location", self.path.removesuffix("index.html"))
        return self.end_headers()

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    """The address of a folder, on a server of this test's own."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


# Notes what the page asks of the browser, which a browser without a screen may refuse.
SPY = """
    window.asked = [];
    navigator.storage.persist = async () => asked.push("persist");
    navigator.wakeLock.request = async (kind) => asked.push(kind) && { released: false };
"""
INSTALLED = "() => navigator.serviceWorker.ready.then(() => undefined)"
UPDATED = """async () => {
    const registration = await navigator.serviceWorker.ready;
    const changed = new Promise((done) => navigator.serviceWorker.oncontrollerchange = done);
    await registration.update();
    await changed;
}"""


@pytest.fixture
def new_phone(browser, tmp_path):
    """With a profile of its own, since a private window installs nothing."""
    context = browser.browser_type.launch_persistent_context(
        tmp_path / "profile", executable_path=browser_path(), args=FLAGS, **SCREEN
    )
    phone = Phone(context)
    phone.tab.add_init_script(SPY)
    yield phone
    phone.tab.context.close()
    assert phone.complaints == []


def visit(phone, address):
    phone.tab.goto(address)
    phone.tab.wait_for_selector("#app", state="attached")
    phone.tab.evaluate(INSTALLED)
    return phone.press()


@pytest.mark.slow
def test_it_installs_and_plays_on_when_the_server_is_gone(new_phone, tmp_path):
    solver.page(site=tmp_path / "app", players=3)
    with hosted(tmp_path) as address:
        visit(new_phone, f"{address}app/")
        tools = new_phone.tab.context.new_cdp_session(new_phone.tab)
        assert tools.send("Page.getAppManifest")["errors"] == []
        assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        before = new_phone.scores(8, "bust")
        assert sorted(new_phone.tab.evaluate("asked")) == ["persist", "screen"]
    for page in "app/", "app/index.html?from=home":
        assert visit(new_phone, address + page).board == before.board
    assert new_phone.throw("65443").verdict == "Re-roll both dice."
    assert all(request.startswith(address) for request in new_phone.requests)


@pytest.mark.slow
def test_a_new_version_keeps_the_evening_and_the_other_advisors(new_phone, tmp_path, monkeypatch):
    solver.page(site=tmp_path / "app", players=3)
    solver.page(site=tmp_path / "other", players=4)
    with hosted(tmp_path) as address:
        other = visit(new_phone, f"{address}other/")
        visit(new_phone, f"{address}app/")
        before = new_phone.scores(8, "bust")
        monkeypatch.setattr("solver.advisor.file.__version__", "99.0.0")
        solver.page(site=tmp_path / "app", players=3)
        assert "99.0.0" not in new_phone.tab.content()
        new_phone.tab.evaluate(UPDATED)
    assert visit(new_phone, f"{address}app/").board == before.board
    assert "99.0.0" in new_phone.tab.content()
    assert new_phone.tab.evaluate("caches.keys().then((names) => names.length)") == 2
    assert visit(new_phone, f"{address}other/").board == other.board


def wait_until_stored(phone, words):
    stored = """async (words) => {
        const text = async () => (await caches.match("index.html"))?.text();
        while (!(await text())?.includes(words)) await new Promise((go) => setTimeout(go, 20));
    }"""
    phone.tab.evaluate(stored, words)


@pytest.mark.slow
def test_a_cache_that_was_cleared_fills_again(new_phone, tmp_path):
    solver.page(site=tmp_path / "app")
    with hosted(tmp_path) as address:
        visit(new_phone, f"{address}app/")
        new_phone.tab.evaluate("caches.keys().then(([name]) => caches.delete(name))")
        visit(new_phone, f"{address}app/")
    visit(new_phone, f"{address}app/")
    assert new_phone.throw("65466").verdict == "Stop."


@pytest.mark.slow
def test_an_old_page_that_came_with_a_new_worker_does_not_stay(new_phone, tmp_path):
    page = Path(solver.page(site=tmp_path / "app", players=3).path)
    new = page.read_bytes()
    page.write_bytes(new.replace(b"pocket advisor</title>", b"stale</title>"))
    with hosted(tmp_path) as address:
        visit(new_phone, f"{address}app/")
        page.write_bytes(new)
        visit(new_phone, f"{address}app/")
        wait_until_stored(new_phone, "pocket advisor</title>")
    visit(new_phone, f"{address}app/")
    assert new_phone.tab.title().endswith("pocket advisor")


@pytest.mark.slow
def test_a_site_that_is_rewritten_keeps_the_evening_under_its_new_rules(new_phone, tmp_path):
    solver.page(site=tmp_path / "app", players=3)
    with hosted(tmp_path) as address:
        visit(new_phone, f"{address}app/")
        before = new_phone.scores(8, "bust", 3, 9)
        solver.page(site=tmp_path / "app", players=3, ties="first", reroll="one")
        new_phone.tab.evaluate(UPDATED)
    screen = visit(new_phone, f"{address}app/")
    assert (screen.board, "this page's rules" in screen.notice) == (before.board, True)
    assert "Shifting Cargo" in screen.chosen
    assert new_phone.scores(9, 2).verdict == "Player 2 wins the round with 9."
