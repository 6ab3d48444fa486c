import os
import shlex
import subprocess
import sys
from fractions import Fraction
from io import BytesIO
from xml.etree import ElementTree

import matplotlib
import pytest
from hypothesis import given, strategies as st
from matplotlib.image import imread
from matplotlib.text import Text

import solver
from solver.plots import pictures
from solver.plots.draw import draw, figure
from solver.plots.panels import shading
from solver.plots.pictures import policy


@pytest.mark.slow
@pytest.mark.parametrize(
    ("suffix", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("PDF", b"%PDF")]
)
def test_a_picture_is_the_same_whenever_and_wherever(scc, tmp_path, monkeypatch, suffix, start):
    first, second = (tmp_path / f"{name}.{suffix}" for name in ("first", "second"))
    assert scc("plot --output", first).status == 0
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    with matplotlib.rc_context({"font.size": 30, "savefig.bbox": "tight"}):
        solver.plot(output=second)
        assert matplotlib.rcParams["font.size"] == 30
    assert first.read_bytes() == second.read_bytes()
    assert first.read_bytes().startswith(start)
    assert matplotlib.__version__.encode() not in first.read_bytes()
    assert sorted(tmp_path.iterdir()) == [first, second]
    assert "matplotlib.pyplot" not in sys.modules


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--bonus 1/3 --held 6 -r 2", ["Score", "Chance (%)", "bonus 1/3", "6 set aside"]),
        ("--held 6 -r 0", ["bust", "100%"]),
        ("--bonus 1000000", ["bust", "bonus 1000000"]),
        ("policy", ["Cargo total", "Rolls left", "basic rules"]),
        ("policy --reroll none", ["no cargo re-rolls"]),
        ("policy --variant shifting-cargo -r 1", ["The other die", "the 3", "Shifting Cargo"]),
        ("policy --reroll any --dice 6 --low", ["Worst die", "low score wins"]),
        ("seats --players 3 --first-to 3 --starter admiral", ["Seat", "33.11%", "33.59%"]),
        ("compare", ["Mean score", "4.3474", "dropping-anchor"]),
        ("--vary rolls=1..8", ["Rolls", "Chance of a crew (%)"]),
        ("compare --styles best,cautious", ["Cost against best play", "0.2277"]),
    ],
)
def test_axes_figures_and_rules_are_named(scc, tmp_path, line, words):
    run = scc(f"plot {line} --output", tmp_path / "picture.svg")
    assert (run.status, run.err) == (0, "")
    svg = (tmp_path / "picture.svg").read_text()
    assert ElementTree.fromstring(svg).tag.endswith("svg")
    assert [word for word in words if word not in svg] == []


def test_bars_are_the_distribution():
    odds = solver.odds(bonus="1/2")
    bars = figure(pictures.distribution(odds)).axes[0].patches
    assert [bar.get_height() for bar in bars] == [
        float(100 * c) for c in odds.distribution.values()
    ]


@given(
    reroll=st.sampled_from(["both", "one", "any"]),
    dice=st.integers(4, 6),
    rolls=st.integers(2, 3),
    scoring=st.sampled_from([{}, {"low": True}, {"bonus": 1}, {"target": 5}]),
)
def test_a_dark_cell_says_stop_and_a_light_one_does_not(reroll, dice, rolls, scoring):
    picture = policy(solver.table(reroll=reroll, dice=dice, rolls=rolls, **scoring))
    for tile in (tile for panel in picture.panels for tile in panel.tiles):
        if "," not in tile.text:
            assert tile.level == (tile.text in ("either", "="))
            assert (tile.value > 0) == (tile.text in ("stop", "0"))


@pytest.mark.parametrize("game", [{}, {"dice": 4}, {"dice": 6, "low": True}, {"bonus": 1}])
def test_where_no_cargo_is_re_rolled_no_cell_shows_a_re_roll_or_a_gain(game):
    picture = policy(solver.table(reroll="none", **game))
    tiles = [tile for panel in picture.panels for tile in panel.tiles]
    assert {(tile.text, tile.value) for tile in tiles} == {("stop", 0)}
    assert not picture.scale


@pytest.mark.parametrize("game", [{"to_beat": 0}, {"target": 13}])
@pytest.mark.parametrize("reroll", ["both", pytest.param("one", marks=pytest.mark.slow)])
def test_equal_moves_are_not_drawn_as_stops(game, reroll):
    picture = policy(solver.table(reroll=reroll, **game))
    assert {tile.text for panel in picture.panels for tile in panel.tiles} <= {"either", "="}
    assert "equally good everywhere" in picture.caption and "Stop on" not in picture.caption
    assert not picture.scale and draw(picture, "png")


def test_the_heat_map_has_the_known_gains_and_keeps_them_apart_in_grey():
    (heat,) = policy(solver.table()).panels
    gains = {(tile.column, tile.row): tile.value for tile in heat.tiles}
    assert (gains[6, 1], gains[8, 2]) == (-1, float(8 - Fraction(287, 36)))
    shades = shading([heat])
    colours = (shades.to_rgba(gain) for gain in (-5, -0.001, 0, 5))
    greys = [0.299 * red + 0.587 * green + 0.114 * blue for red, green, blue, _ in colours]
    assert greys == sorted(greys, reverse=True)
    assert greys[1] - greys[2] > 0.25


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "game"),
    [
        ("distribution", {"held": 6, "rolls_left": 0}),
        ("distribution", {"cargo": "6,6", "rolls_left": 0}),
        ("distribution", {"bonus": "1/7", "rolls": 12}),
        ("distribution", {"bonus": 10**29}),
        ("policy", {"faces": 60}),
        ("policy", {"rolls": 40}),
        ("policy", {"reroll": "any", "dice": 7, "rolls": 9}),
        ("policy", {"target": 13}),
        ("seats", {"players": 40}),
        ("seats", {"players": 2, "reroll": "none"}),
    ],
)
def test_awkward_games_are_drawn_for_a_phone(kind, game):
    picture = solver.plot(kind, **game).picture._replace(narrow=True, scale="")
    pixels = imread(BytesIO(draw(picture, "png")))
    assert pixels.std() > 0
    assert pixels[:, 0].min() == pixels[:, -1].min() == pixels[-1].min() == 1  # nothing is cut off


def test_a_png_says_which_data_it_shows():
    picture = pictures.distribution(solver.odds())
    assert picture.digest().encode() in draw(picture, "png")
    assert picture.digest() != pictures.distribution(solver.odds(style="cautious")).digest()


def test_the_type_of_a_narrow_picture_can_be_read_on_a_phone():
    for kind, game in ("distribution", {}), ("policy", {}), ("seats", {"players": 4}):
        page = figure(solver.plot(kind, **game).picture._replace(narrow=True, scale=""))
        points = min(text.get_size() for text in page.findobj(Text) if text.get_text())
        assert points / 72 / page.get_figwidth() * 358 >= 7  # pixels, in a phone's column


@pytest.mark.slow
@pytest.mark.parametrize("line", ["policy -r 1 --rolls 4", "compare --style cautious"])
def test_the_citation_draws_the_same_picture(scc, tmp_path, line):
    file = tmp_path / "my picture.png"
    citation = scc(f"plot {line} --cite --output", file).out.splitlines()[-1]
    first = file.read_bytes()
    file.unlink()
    scc("", *shlex.split(citation.rpartition(": scc-solve ")[2]))
    assert file.read_bytes() == first


@pytest.mark.parametrize("kind", ["distribution", "compare"])
def test_a_citation_names_a_file_only_where_it_has_a_command(kind):
    assert solver.plot(kind).citation().endswith(f" --output {kind}.png")
    citation = solver.plot(kind, style=lambda *_: ()).citation()
    assert "no command" in citation and "--output" not in citation


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("", "--output"),
        ("--output odds.jpg", ".svg"),
        ("--output absent/odds.png", "no folder"),
        ("polcy --output odds.png", "Did you mean policy?"),
        ("policy --rolls 1 --output odds.png", "--rolls 1"),
        ("seats --output odds.png", "--players"),
        ("seats -p 2 --cargo 8 -r 1 --output odds.png", "plot distribution"),
        ("seats -p 2 --vary rolls=2,3 --output odds.png", "plot compare"),
        ("policy --record night.txt --output odds.png", "plot chances"),
        ("policy --reroll locked --locked 5 --output odds.png", "no die locked"),
        ("race --first-to 9 --lookahead turn --output odds.png", "--lookahead turn"),
        ("policy --bonus 1e400 --unlimited --output odds.png", "too large"),
    ],
)
def test_a_refusal_writes_nothing(scc, tmp_path, monkeypatch, line, cure):
    monkeypatch.chdir(tmp_path)
    status, out, err = scc(f"plot {line}")
    assert (status, out, list(tmp_path.iterdir())) == (2, "", [])
    assert cure in err


@pytest.mark.slow
def test_a_command_run_from_a_notebook_does_not_need_its_backend(tmp_path):
    environment = os.environ | {"MPLBACKEND": "module://matplotlib_inline.backend_inline"}
    line = [sys.executable, "-m", "solver", "plot", "--output", tmp_path / "a.png"]
    subprocess.run(line, env=environment, check=True)
    assert list(tmp_path.rglob("*.png"))
