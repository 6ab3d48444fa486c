"""Finding the equal columns of a large array."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]

_ODD = 0x9E3779B97F4A7C15


def group_columns(array: NDArray[Any]) -> tuple[Indices, Indices]:
    """The index of one column of each kind, and each column's kind.

    Neighbours are mostly equal, so only the first column of each run is looked at closely.
    """
    starts = np.ones(array.shape[1], np.bool_)
    np.any(array[:, 1:] != array[:, :-1], axis=0, out=starts[1:])
    firsts = np.flatnonzero(starts)
    rows = np.ascontiguousarray(array[:, firsts].T)
    members, kinds = _group_rows(np.packbits(rows, axis=1) if rows.dtype == np.bool_ else rows)
    return firsts[members], np.repeat(kinds, np.diff(firsts, append=len(starts)))


def _group_rows(rows: NDArray[Any]) -> tuple[Indices, Indices]:
    hashes = rows.astype(np.uint64) @ np.cumprod(np.full(rows.shape[1], _ODD, np.uint64))
    distinct, kinds = np.unique(hashes, return_inverse=True)
    members = np.empty(len(distinct), np.intp)
    members[kinds] = np.arange(len(rows))
    if not np.array_equal(rows[members[kinds]], rows):  # two kinds share a hash
        _, members, kinds = np.unique(rows, axis=0, return_index=True, return_inverse=True)
    return members, kinds.reshape(-1)
