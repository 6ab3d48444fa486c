"""Finding the equal rows of a large array."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

_ODD = 0x9E3779B97F4A7C15


def pack_bits(parts: Sequence[NDArray[np.bool_]]) -> NDArray[np.uint64]:
    """One row of words for each column of the parts, which are read as stacked."""
    rows = [row for part in parts for row in part.view(np.uint8)]
    packed = np.zeros((8 * (len(rows) // 64 + 1), parts[0].shape[1]), np.uint8)
    for bit, row in enumerate(rows):
        byte = packed[bit // 8]
        byte += byte
        byte += row
    return np.ascontiguousarray(packed.T).view(np.uint64)


def group_rows(rows: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The index of one row of each kind, and each row's kind."""
    words = rows.astype(np.uint64, copy=False)
    mixers = np.cumprod(np.full(rows.shape[1], _ODD, np.uint64))
    hashes = (words ^ words >> np.uint64(31)) @ mixers
    kinds, groups = np.unique(hashes, return_inverse=True)
    members = np.empty(len(kinds), np.intp)
    members[groups] = np.arange(len(rows))
    if not np.array_equal(rows[members[groups]], rows):  # two kinds share a hash
        _, members, groups = np.unique(rows, axis=0, return_index=True, return_inverse=True)
    return members, groups.reshape(-1)
