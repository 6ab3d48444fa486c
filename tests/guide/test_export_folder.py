"""What an export does to the files that it finds."""

import json
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from matplotlib.image import imread, imsave

import solver
from solver.guide import folder
from solver.plots import phone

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
    monkeypatch.delattr(phone, "draw")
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
        return folder.synchronise(tmp_path, {name: f"# {name}\n" for name in names}, check=False)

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


@pytest.fixture(params=["1.0.0", "1.1.0"])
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
    kept = [name for name in kept if not name.endswith(folder.FACTS)]
    kept += ["notes.md", "plots/mine.png", *edited]
    assert (export("--check").status, export().status, export("--check").status) == (1, 0, 0)
    after = contents(released)
    assert set(expected.pop("manifest.txt").splitlines()) < set(
        after.pop("manifest.txt").splitlines()
    )
    assert after == expected | {name: before[name] for name in kept}


def test_the_csv_files_of_the_release_keep_their_names_and_columns(export, released):
    before = {n: text for n, text in contents(released).items() if n.endswith(".csv")}
    before = {name: text for name, text in before.items() if not name.endswith(folder.FACTS)}
    assert (export("--format csv").status, len(before) > 30) == (0, True)
    for name, text in before.items():
        old, new = text.decode().splitlines(), (released / name).read_text().splitlines()
        if name == "table-advice.csv" and len(new) > len(old):  # 1.0.0 had another first saying
            assert new.pop(1).startswith("re-roll on 4 or less,")
            new.insert(1, new.pop())
        for was, line in zip(old, new, strict=True):
            # Columns may be added at the end. A table with no rows had no header.
            assert not was or f"{line},".startswith(f"{was},"), name


@pytest.mark.parametrize("released", ["1.1.0"], indirect=True)
def test_the_json_files_of_the_release_keep_their_names_and_keys(export, released):
    def keys(value, path=()):
        if not isinstance(value, dict | list):
            return {path}
        items = value.items() if isinstance(value, dict) else enumerate(value)
        return {path}.union(*(keys(item, (*path, key)) for key, item in items))

    before = {path: keys(json.loads(path.read_bytes())) for path in released.glob("*.json")}
    assert (export("--format json").status, len(before) > 30) == (0, True)
    for path, old in before.items():
        assert old <= keys(json.loads(path.read_bytes())), path.name


@pytest.mark.parametrize("steps", range(6))
def test_the_next_export_mends_a_killed_one(tmp_path, monkeypatch, steps):
    """The killed export is for another game than the one before it and the one after it."""

    def run(*names, text):
        folder.synchronise(tmp_path, dict.fromkeys(names, f"# {text}\n"), check=False)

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
        list(pool.map(lambda wanted: folder.synchronise(tmp_path, wanted, False), formats))
    assert len((tmp_path / "manifest.txt").read_text().splitlines()) == 61
    assert [folder.synchronise(tmp_path, wanted, True) for wanted in formats] == [{}] * 3
    assert {path.name for path in tmp_path.iterdir()} == {"manifest.txt"}.union(*formats)
