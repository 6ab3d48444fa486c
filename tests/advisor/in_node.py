"""Runs the page's solver in Node."""

import json
import os
import shutil
import subprocess
from importlib.resources import files
from pathlib import Path

import pytest

import solver
from solver.advisor.data import page_data
from solver.advisor.page import read_house
from solver.options.given import read_options

FOLDER = Path(str(files("solver.advisor"))) / "scripts" / "solver"


def house_data(**options):
    return page_data(read_house(read_options(solver.page, options)))


def in_node(function, *arguments):
    """The result of a JavaScript function of JSON arguments. It finds the exports of index.js in
    `page`, and `gameOf(house, changes)` gives the game that a house opens with, changed.
    `seeded(seed)` is a repeatable `Math.random`: a counter, with its bits mixed."""
    if not shutil.which("node"):
        (pytest.fail if os.environ.get("SCC_REQUIRE_ALL") else pytest.skip)("this test needs Node")
    program = f"""
        import {{ readFileSync }} from "node:fs";
        import * as page from "{(FOLDER / "index.js").as_uri()}";
        const gameOf = (house, changes) => page.solverGame(house, {{...house.opening, ...changes}});
        const seeded = (counter) => () => {{
            counter = (counter + 0x9e3779b9) | 0;
            let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
            bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
            return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
        }};
        const answer = await ({function})(...JSON.parse(readFileSync(0, "utf-8")));
        console.log(JSON.stringify(answer));
    """
    run = subprocess.run(
        ["node", "--input-type=module", "--eval", program],
        input=json.dumps(arguments, default=float),
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert (run.returncode, run.stderr) == (0, "")
    return json.loads(run.stdout)
