"""Exact vectors, each packed into one integer, so that mixing them takes one sum of products."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from solver.engine.round import Vector

_LIMB = 32  # bits


class VectorStore:
    """Distinct vectors by number. The sizes of a vector's entries add up to at most `bound`.

    Each entry is stored plus the bound, so that none is below 0, in a field of `limbs` limbs. A
    mixture of packed vectors is then the packed mixture, under the bound times the sum of the ways.
    """

    def __init__(self, columns: int, bound: int, limbs: int) -> None:
        self.columns, self.bound, self._limbs = columns, bound, limbs
        self.packed: list[int] = []
        self._numbers: dict[int, int] = {}
        self._unpacked: dict[int, Vector] = {}
        self._floats, self._converted = np.empty((0, columns)), 0

    @classmethod
    def for_bounds(cls, columns: int, bound: int, largest_bound: int) -> "VectorStore":
        return cls(columns, bound, (2 * largest_bound).bit_length() // _LIMB + 1)

    def with_bound(self, bound: int) -> "VectorStore":
        """An empty store that packs its vectors in the same way."""
        return VectorStore(self.columns, bound, self._limbs)

    def number(self, packed: int) -> int:
        number = self._numbers.setdefault(packed, len(self.packed))
        if number == len(self.packed):
            self.packed.append(packed)
        return number

    def add(self, vector: Sequence[int]) -> int:
        width, bound = self._limbs * _LIMB // 8, self.bound
        fields = [(entry + bound).to_bytes(width, "little") for entry in vector]
        return self.number(int.from_bytes(b"".join(fields), "little"))

    def __getitem__(self, number: int) -> Vector:
        if number not in self._unpacked:
            packed, width, bound = self.packed[number], self._limbs * _LIMB, self.bound
            mask, shifts = (1 << width) - 1, range(0, width * self.columns, width)
            self._unpacked[number] = tuple([(packed >> shift & mask) - bound for shift in shifts])
        return self._unpacked[number]

    def floats(self) -> NDArray[np.float64]:
        """By number, each entry over the bound, from its top limbs: within 16 * 2 ** -53."""
        done, count = self._converted, len(self.packed)
        if count > len(self._floats):
            known, self._floats = self._floats, np.empty((2 * count, self.columns))
            self._floats[:done] = known[:done]
        size, top = self.columns * self._limbs * _LIMB // 8, (2 * self.bound).bit_length() // _LIMB
        data = b"".join([packed.to_bytes(size, "little") for packed in self.packed[done:]])
        limbs = np.frombuffer(data, "<u4").reshape(count - done, self.columns, self._limbs)
        read = range(max(0, top - 3), top + 1)
        scales = np.array([(1 << _LIMB * limb) / self.bound for limb in read])
        self._floats[done:count] = limbs[:, :, read.start : read.stop] @ scales - 1
        self._converted = count
        return self._floats
