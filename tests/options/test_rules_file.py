import json
import os
from pathlib import Path

import pytest

import solver

HOUSE = Path(__file__).with_name("house.toml")
TEXT = HOUSE.read_text()
SETTINGS = solver.round(
    reroll="one",
    goal="avoid-last",
    bonus="1/2",
    rolls=4,
    players=3,
    leader_sets_rolls=True,
    styles="best,stop-at:5,stop-at:8",
).settings


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "rules.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.replace("\n", "\r"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-16-be"),
        TEXT.replace("'", "\u2019").encode("cp1252"),
        TEXT.replace("0.5", '"1/2"').replace("= 4", '= "4"').replace("true", '"Yes"'),
        TEXT.replace("leader-sets-rolls", "Leader Sets_Rolls").replace("rolls = 4", '"ROLLS" = 4'),
        TEXT.replace('["best", "cautious", "stop-at:8"]', '"best, cautious, stop at 8"'),
    ],
    ids=range(10),
)
def test_a_file_as_people_save_it(saved, content):
    assert solver.round(rules=saved(content)).settings == SETTINGS


def test_the_command_line_overrides_the_file():
    settings = solver.round(rules=HOUSE, reroll="any", leader_sets_rolls=False, goal="win").settings
    assert (settings["reroll"], settings["leader_sets_rolls"], settings["rolls"]) == (
        "any",
        False,
        4,
    )
    replaced = solver.round(rules=HOUSE, variant="dropping-anchor")
    assert (replaced.settings["bonus"], replaced.settings["reroll"]) == (1, "both")


def test_a_file_may_choose_the_format(scc, saved):
    assert scc("odds --rules", saved('format = "json"')).json["schema"] == 1
    assert scc("odds --format csv --rules", saved('format = "json"')).out.startswith("score,")


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="needs /dev/fd")
def test_a_file_may_be_a_pipe(scc):
    source, sink = os.pipe()
    os.write(sink, b"rolls = 1")
    os.close(sink)
    assert scc(f"odds --rules /dev/fd/{source} --format json").json["crew"] == "205/1296"
    os.close(source)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("rols = 4", "rols|Did you mean rolls"),
        ("reroll = one", "TOML|line 1"),
        ("rolls = 2.5", "--rolls 2.5|rules.toml"),
        ("rolls = true", "--rolls true"),
        ("rolls = 1979-05-27", "--rolls|date"),
        ("rolls = 4\nRolls = 5", "--rolls 4|--rolls 5"),
        ("bonus = 1e999999999", "--unlimited"),
        ("[rules]\nrolls = 4", "section"),
        ('output = "odds.txt"', "command line"),
        ('variant = "shifting-cargo"\nreroll = "any"', "contradicts"),
        pytest.param("rolls = " + "[" * 5000, "TOML", id="nested"),
        pytest.param("rolls = " + "9" * 9000, "rules.toml", id="long"),
        pytest.param("#" * 100_000, "limit|--unlimited", id="huge"),
        (b"\x89PNG\x00\xd8\x00", "TOML"),
    ],
)
def test_a_bad_file_is_refused(scc, saved, content, words):
    status, out, err = scc("odds --rules", saved(content))
    assert (status, out) == (2, "")
    assert [word for word in words.split("|") if word not in err] == []


@pytest.mark.parametrize(
    "form", ["{} = 1", "[{}]", "[[{}]]", "payout = {{ {} = 1 }}", 'a = """\\""""\n{} = 1']
)
@pytest.mark.parametrize("part", ["a", '"a"', " '#' "])
def test_a_key_of_many_parts_is_refused_before_it_is_parsed(scc, saved, form, part):
    content = form.format(".".join([part] * (60_000 // (len(part) + 1))))
    assert "3,000 dots" in scc("odds --rules", saved(content)).err


def test_tables_nested_deeply_are_refused(scc, saved):
    content = "payout = " + "{a.a.a.a.a.a.a.a = " * 150 + "1" + "}" * 150
    assert scc("odds --rules", saved(content)).status == 2


def test_dots_in_comments_strings_and_lists_are_no_key(saved):
    halves = ["0.5"] * 10
    content = (
        f"# {'.' * 20}\nfaces = 10\nweights = '{' '.join(halves)}'\nprizes = [{', '.join(halves)}]"
    )
    assert solver.odds(rules=saved(content)).settings["faces"] == 10


def test_a_file_saved_for_the_first_release_opens_whole(scc):
    """The file and its answer are stored data: neither may be brought up to date."""
    stored = json.loads(HOUSE.with_name("release-1.0.0.json").read_text())
    now = scc("advise --rules", HOUSE.with_name("release-1.0.0.toml"))
    assert not now.err and stored["settings"].items() <= now.json["settings"].items()
    assert [p["moves"] for p in now.json["positions"]] == [p["moves"] for p in stored["positions"]]
