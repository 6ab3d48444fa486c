"""What `plot` has drawn."""

from solver.questions.plot import Plot
from solver.report.document import Document, say

_SUBJECTS = {
    "distribution": "the distribution of the score",
    "policy": "the policy",
    "seats": "the value of each seat",
    "race": "the race",
    "compare": "the comparison",
}


def view(plot: Plot) -> Document:
    name = plot.output if plot.output.isprintable() else ascii(plot.output)
    blocks = [say(f"Drew {_SUBJECTS[plot.kind]} in {name}.")]
    return Document(blocks, plot, lambda: [{"kind": plot.kind, "output": plot.output}])
