"""The CPU time of whole processes, so that no cache outlives a measurement. Needs Unix."""

import json
import os
import subprocess
import sys
import tempfile
from typing import NamedTuple


class Sample(NamedTuple):
    seconds: float
    megabytes: float
    output: str

    @property
    def json(self):
        return json.loads(self.output)


def sample(command):
    """It runs outside the checkout, so that each Python imports the package that it has."""
    process = subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, cwd=tempfile.gettempdir()
    )
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = usage.ru_utime + usage.ru_stime
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"Failed with status {process.returncode}: {' '.join(map(str, command))}")
    return Sample(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), output)


def in_turn(commands, runs):
    """Each command's samples. They take turns, because a machine's speed drifts."""
    return list(zip(*([sample(command) for command in commands] for _ in range(runs))))
