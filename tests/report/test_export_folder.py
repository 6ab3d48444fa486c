"""What an export does to the files that it finds."""

import shutil
from pathlib import Path

import pytest
from matplotlib.image import imread, imsave

import solver
from solver.report.export import folder
from solver.report.plots import draw

SMALL = "--dice 2 --faces 2 --sequence 2 --rolls 1 --reroll none --low"
PICTURE = "plots/basic-odds.png"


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


def test_two_exports_are_the_same(export, original, tmp_path):
    assert export().status == 0
    assert contents(tmp_path / "tables") == contents(original)


def test_a_check_names_what_is_stale_and_an_export_mends_only_that(export, tables, original):
    (tables / "loser-drinks.md").unlink()
    (tables / "basic.md").write_text((tables / "basic.md").read_text().replace("%", "!", 1))
    (tables / "simple-tally.md").write_text("")
    (tables / PICTURE).write_bytes((tables / PICTURE).read_bytes()[:-40])
    shutil.copy(tables / "plots/basic-seats.png", tables / "plots/long-voyage-seats.png")
    before, sound = contents(tables), (tables / "plots/basic-seats.png").stat().st_ino
    status, out, _ = export("--check")
    assert (status, contents(tables)) == (1, before)
    named = {Path(line.split()[0]).name for line in out.splitlines() if line.startswith("  /")}
    pages = {"loser-drinks.md", "basic.md", "simple-tally.md"}
    assert named == pages | {"basic-odds.png", "long-voyage-seats.png"}
    assert export().status == 0
    assert contents(tables) == contents(original)
    assert (tables / "plots/basic-seats.png").stat().st_ino == sound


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
    (tables / "basic.md").unlink()
    (tables / "basic.md").symlink_to(tmp_path / "notes.md")
    before, (status, _, err) = contents(tmp_path), export()
    assert (status, contents(tmp_path)) == (2, before)
    assert "README.md" in err
    assert "basic.md" in err


def test_only_our_own_untouched_leftovers_are_removed(tmp_path):
    def update(*names):
        tables = folder.Folder(tmp_path, {name: f"# {name}\n" for name in names}, ".md")
        tables.update(stale := tables.stale())
        return stale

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
    (tables / "basic.md").unlink()
    (tables / "loser-drinks.md").unlink()
    replace = Path.replace

    def full_disk(draft, target):
        if target.name == "loser-drinks.md":
            raise OSError(28, "No space left on device")
        return replace(draft, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", full_disk)
        assert export().status == 2
    assert set(contents(original)) - set(contents(tables)) == {"loser-drinks.md"}
    assert (export("--check").status, export().status) == (1, 0)
    assert contents(tables) == contents(original)


def test_a_file_in_the_way_of_the_folder_is_refused(export, tmp_path):
    (tmp_path / "tables").write_text("mine")
    assert (export().status, contents(tmp_path)) == (2, {"tables": b"mine"})
