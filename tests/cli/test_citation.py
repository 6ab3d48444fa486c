from pathlib import Path


def test_the_citation_file_has_the_version_of_the_command(scc):
    lines = (Path(__file__).parents[2] / "CITATION.cff").read_text("utf-8").splitlines()
    assert f"version: {scc('--version').out.split()[-1]}" in lines
