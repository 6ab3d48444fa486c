import pytest

import solver


def cells(**options):
    """The text and colour of each cell, by the panel's title, its column and its row."""
    picture = solver.plot("policy", **options).picture
    return {
        (panel.title, tile.column, tile.row): (tile.text, tile.value > 0)
        for panel in picture.panels
        for tile in panel.tiles
    }


def test_a_named_style_is_drawn_with_a_star_on_its_mistakes():
    """Best play stops on 7 with one roll left, and on 8 with two."""
    drawn = cells(style="stop-at:5/10")
    for total in range(2, 13):
        for left, limit, mistakes in (1, 5, {5, 6}), (2, 10, {8, 9}):
            text = ("stop" if total >= limit else "roll") + ("*" if total in mistakes else "")
            assert drawn["", total, left] == (text, total >= limit)


def test_the_picture_and_its_citation_name_the_style():
    plot = solver.plot("policy", style="cautious")
    assert "stop-at:5" in plot.picture.title and "A star marks" in plot.picture.caption
    assert "--styles stop-at:5" in plot.citation() and "best play" not in plot.citation()
    assert not plot.notes and not plot.picture.scale


def test_a_style_that_makes_no_mistake_has_no_star():
    plot = solver.plot("policy", style="keep:4/5", reroll="any")
    assert "star" not in plot.picture.caption
    assert cells(style="keep:4/5", reroll="any") == cells(reroll="any")


def test_a_function_that_looks_at_single_dice_gets_a_cell_for_each_cargo():
    def pairs(view):
        return view.cargo if len(set(view.cargo)) == 1 else ()

    drawn = cells(style=pairs)
    assert len(drawn) == 2 * 36
    for (_, one, other), (text, is_dark) in drawn.items():
        assert (text.rstrip("*"), is_dark) == (("stop", True) if one == other else ("both", False))


@pytest.mark.parametrize(("scores", "limit"), [((), 5), ((8,), 11), ((3, 0), 4)])
def test_a_function_is_drawn_for_the_seat_to_move(scores, limit):
    def bold(view):
        return view.cargo if sum(view.cargo) > view.to_beat + 2 * view.after else ()

    drawn = cells(players=3, scores=scores or None, style=bold, opponents="best")
    assert {total for (_, total, _), (_, is_dark) in drawn.items() if is_dark} == {
        *range(limit, 13)
    }


def test_the_style_of_the_opponents_leaves_the_best_move():
    assert solver.plot("policy", players=2, opponents="ahead").picture.title == "The best move"
