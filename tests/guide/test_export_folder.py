"""What an export does to the files that it finds."""

import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from filelock import FileLock
from matplotlib.image import imread, imsave

import solver
from solver.guide.export import Tables
from solver.guide.files import FACTS
from solver.output import folder
from solver.plots import draw

SMALL = "--dice 2 --faces 2 --sequence 2 --rolls 1 --reroll none --low"
PICTURE = "plots/house-rules-odds.png"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    place = tmp_path_factory.mktemp("original") / "new"
    solver.export(place, dice=2, faces=2, sequence="2", rolls=1, reroll="none", low=True)
    return place / "tables"


@pytest.fixture
def tables(original, tmp_path):
    return Path(shutil.copytree(original, tmp_path / "tables"))


@pytest.fixture
def export(scc, tmp_path):
    return lambda more="": scc(f"export {SMALL} {more}", tmp_path)


def contents(root):
    return {str(p.relative_to(root)): p.read_bytes() for p in root.rglob("*") if p.is_file()}


@pytest.mark.slow
def test_two_exports_are_the_same(export, original, tmp_path):
    assert export().status == 0
    assert contents(tmp_path / "tables") == contents(original)


def test_a_check_names_what_is_stale_and_an_export_mends_only_that(export, tables, original):
    (tables / "table-advice.md").unlink()
    (tables / "house-rules.md").write_text(
        (tables / "house-rules.md").read_text().replace("%", "!", 1)
    )
    (tables / "strategy-card.md").write_text("")
    shutil.copy(tables / PICTURE, tables / "plots/mine.png")
    (tables / PICTURE).write_bytes((tables / PICTURE).read_bytes()[:-40])
    before, sound = contents(tables), (tables / "README.md").stat().st_ino
    status, out, _ = export("--check")
    assert (status, contents(tables)) == (1, before)
    named = {Path(line.split()[0]).name for line in out.splitlines() if line.startswith("  /")}
    pages = {"table-advice.md", "house-rules.md", "strategy-card.md"}
    assert named == pages | {"house-rules-odds.png"}
    assert export().status == 0
    assert contents(tables) == contents(original) | {"plots/mine.png": before["plots/mine.png"]}
    assert (tables / "README.md").stat().st_ino == sound


def test_a_check_of_nothing_creates_nothing(export, tmp_path):
    assert (export("--check").status, list(tmp_path.iterdir())) == (1, [])


def test_line_ends_and_rendering_do_not_matter(export, tables, monkeypatch):
    for file in tables.glob("*.*"):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    imsave(tables / PICTURE, imread(tables / PICTURE)[::2, ::2])
    before = contents(tables)
    monkeypatch.delattr(draw, "draw")
    assert (export("--check").status, export().status, contents(tables)) == (0, 0, before)


@pytest.mark.parametrize("name", ["README.md", "manifest.txt", PICTURE])
def test_a_strangers_file_of_the_same_name_stops_the_export(export, tmp_path, name):
    (tmp_path / "tables/plots").mkdir(parents=True)
    (tmp_path / "tables" / name).write_text("mine")
    status, out, err = export()
    assert (status, out, contents(tmp_path)) == (2, "", {f"tables/{name}": b"mine"})
    assert name in err
    assert export("--check").status == 1


def test_a_page_that_was_replaced_or_linked_is_no_longer_ours(export, tables, tmp_path):
    (tables / "README.md").write_text("# My own notes\n")
    (tmp_path / "notes.md").write_text("")
    (tables / "house-rules.md").unlink()
    (tables / "house-rules.md").symlink_to(tmp_path / "notes.md")
    before, (status, _, err) = contents(tmp_path), export()
    assert (status, contents(tmp_path)) == (2, before)
    assert "README.md" in err
    assert "house-rules.md" in err


def test_only_our_own_untouched_leftovers_are_removed(tmp_path):
    def update(*names):
        return Tables(tmp_path, {name: f"# {name}\n" for name in names}, "export").update()

    update("kept.md", "old.md", "edited.md", "other-format.html")
    (tmp_path / "edited.md").write_text("# edited.md\nMy remark.\n")
    (tmp_path / "mine.md").write_text("mine")
    assert update("kept.md") == {"old.md": "left over", "manifest.txt": "changed"}
    left = {"kept.md", "edited.md", "mine.md", "other-format.html", "manifest.txt"}
    assert set(contents(tmp_path)) == left
    assert update("kept.md") == {}


def test_an_export_that_is_cut_short_leaves_whole_files_and_can_go_on(
    export, tables, original, monkeypatch
):
    (tables / "house-rules.md").unlink()
    (tables / "table-advice.md").unlink()
    replace = Path.replace

    def full_disk(draft, target):
        if target.name == "house-rules.md":
            raise OSError(28, "No space left on device")
        return replace(draft, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", full_disk)
        assert export().status == 2
    assert set(contents(original)) - set(contents(tables)) == {"house-rules.md"}
    assert (export("--check").status, export().status) == (1, 0)
    assert contents(tables) == contents(original)


def test_a_file_in_the_way_of_the_folder_is_refused(export, tmp_path):
    (tmp_path / "tables").write_text("mine")
    assert (export().status, contents(tmp_path)) == (2, {"tables": b"mine"})


@pytest.fixture(params=["1.0.0", "1.1.0", "1.2.0"])
def released(request, tmp_path):
    """Exports of a release for the small game, as Markdown and as CSV in one folder. That of 1.1.0
    has JSON too.

    The pictures are shrunk to a pixel, and keep the digests that the release wrote in them.
    """
    with zipfile.ZipFile(Path(__file__).with_name(f"export-{request.param}.zip")) as sample:
        sample.extractall(tmp_path)
    return tmp_path / "tables"


@pytest.mark.slow
def test_a_folder_of_the_release_is_brought_up_to_date(export, released, original):
    (released / "notes.md").write_text("mine")
    (released / "plots/mine.png").write_text("mine")
    # Only 1.0.0 wrote the variants' pages for a house game. One that was edited has to stay.
    edited = [name for name in ["long-voyage.md"] if (released / name).exists()]
    for name in *edited, "strategy-card.md":
        (released / name).write_text((released / name).read_text() + "My remark.\n")
    before, expected = contents(released), contents(original)
    kept = [name for name in before if name.endswith((".csv", "-csv.md", ".json", "-json.md"))]
    kept = [name for name in kept if not name.endswith(FACTS)]
    kept += ["notes.md", "plots/mine.png", *edited]
    assert (export("--check").status, export().status, export("--check").status) == (1, 0, 0)
    after = contents(released)
    assert set(expected.pop("manifest.txt").splitlines()) < set(
        after.pop("manifest.txt").splitlines()
    )
    assert after == expected | {name: before[name] for name in kept}


def test_files_for_programs_that_are_no_longer_written_go_unless_they_were_edited(export, released):
    gone, edited = (
        released / f"points-make-prizes-3-players-first-to-3-{kind}.csv"
        for kind in ("policy", "seats")
    )
    edited.write_text(edited.read_text() + "mine\n")
    assert gone.exists()
    assert (export("--format csv").status, export("--format csv --check").status) == (0, 0)
    assert (gone.exists(), edited.exists(), (released / "README.md").exists()) == (
        False,
        True,
        True,
    )


@pytest.mark.parametrize("released", ["1.2.0"], indirect=True)
def test_an_edited_picture_that_is_no_longer_written_stays(export, released):
    picture = released / "plots/house-rules-seats.png"
    imsave(picture, 1 - imread(picture) / 2)
    assert (export().status, picture.exists()) == (0, True)


@pytest.mark.parametrize("steps", range(6))
def test_the_next_export_mends_a_killed_one(tmp_path, monkeypatch, steps):
    """The killed export is for another game than the one before it and the one after it."""

    def run(*names, text):
        Tables(tmp_path, dict.fromkeys(names, f"# {text}\n"), "export").update()

    class Killed(BaseException):
        pass

    def write_some(path, content, option, left=iter(range(steps))):  # noqa: B008
        if next(left, None) is None:
            path.with_name(".scc-solve-0123456789ab.tmp").write_text("half")
            raise Killed
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    run("a.md", "b.md", text="first")
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(folder, "write_whole", write_some)
        run("a.md", "c.md", "plots/d.md", "e.md", text="killed")
    run("a.md", text="last")
    found = contents(tmp_path)
    assert (set(found), found["a.md"]) == ({"a.md", "manifest.txt"}, b"# last\n")
    assert len(found["manifest.txt"].splitlines()) == 2


def test_exports_at_once_take_turns_and_leave_no_litter(tmp_path):
    formats = [{f"{n}.{suffix}": f"# {n}\n" for n in range(20)} for suffix in ("md", "html", "csv")]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda wanted: Tables(tmp_path, wanted, "export").update(), formats))
    assert len((tmp_path / "manifest.txt").read_text().splitlines()) == 61
    assert [Tables(tmp_path, wanted, "export").stale() for wanted in formats] == [{}] * 3
    assert {path.name for path in tmp_path.iterdir()} == {"manifest.txt"}.union(*formats)


def test_a_folder_that_another_export_is_writing_is_refused(export, tables, monkeypatch):
    monkeypatch.setattr(folder, "_LOCK_SECONDS", 0)
    (tables / "README.md").unlink()
    with FileLock(tables / folder._LOCK):
        status, _, err = export()
    assert (status, "another scc-solve is writing" in err) == (2, True)
    assert (export().status, list(tables.glob(".*"))) == (0, [])


def test_a_site_and_an_export_do_not_take_each_others_files(tables):
    before = contents(tables)
    with pytest.raises(solver.QuestionError, match="its manifest"):
        solver.page(site=tables)
    assert contents(tables) == before


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_site_of_the_release_is_brought_up_to_date_unless_it_was_edited(tmp_path, is_edited):
    old, fresh = tmp_path / "old", tmp_path / "fresh"
    with zipfile.ZipFile(Path(__file__).with_name("site-1.2.0.zip")) as sample:
        sample.extractall(old)
    if is_edited:
        (old / "index.html").write_bytes((old / "index.html").read_bytes() + b"<!-- mine -->")
        before = contents(old)
        with pytest.raises(solver.QuestionError, match="its index"):
            solver.page(site=old, players=4)
        assert contents(old) == before
    else:
        solver.page(site=old, players=4)
        solver.page(site=fresh, players=4)
        assert contents(old) == contents(fresh)
