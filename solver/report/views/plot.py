"""What `plot` has drawn."""

from solver.output.document import Document, say
from solver.questions.plot import Plot

_SUBJECTS = {
    "distribution": "the distribution of the score",
    "policy": "the policy",
    "seats": "the value of each seat",
    "race": "the race",
    "chances": "the chances through the match",
    "compare": "the comparison",
}


def view(plot: Plot) -> Document:
    name = plot.output or ""
    where = name and f" in {name if name.isprintable() else ascii(name)}"
    blocks = [say(f"Drew {_SUBJECTS[plot.kind]}{where}.")]
    return Document(blocks, plot, lambda: [{"kind": plot.kind, "output": plot.output}])
