"""What was seen: running counts, toss by toss or batch by batch."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from coinviz.inference.numerics import Ints

_BLOCK = 1 << 18


@dataclass(frozen=True, eq=False)
class Tosses:
    """A step is one toss or one batch; step 0 is the start, when nothing has been seen."""

    heads: Ints
    batch_ends: Ints | None = None

    @classmethod
    def of(cls, outcomes: NDArray[np.bool_]) -> Self:
        heads = np.zeros(len(outcomes) + 1, dtype=np.int32)
        heads[1:] = outcomes
        return cls(np.cumsum(heads, out=heads))

    @classmethod
    def batched(cls, heads: Ints, tosses: Ints) -> Self:
        """From each batch's own counts. A batch of no tosses is no step."""
        counts = np.cumulative_sum(
            np.stack([heads, tosses])[:, tosses > 0], axis=1, include_initial=True
        )
        return cls(counts[0], counts[1])

    @classmethod
    def simulated(cls, chance: float, count: int, seed: int, stream: str = "") -> Self:
        """Saved scenarios depend on these exact tosses: this recipe never changes.

        numpy keeps PCG64's raw output and SeedSequence stable, but not `Generator`'s methods.
        """
        source = np.random.PCG64(np.random.SeedSequence(seed, spawn_key=tuple(stream.encode())))
        outcomes = np.empty(count, dtype=bool)
        for start in range(0, count, _BLOCK):
            block = outcomes[start : start + _BLOCK]
            block[:] = (source.random_raw(len(block)) >> np.uint64(11)) * 2.0**-53 < chance
        return cls.of(outcomes)

    @property
    def steps(self) -> int:
        return len(self.heads) - 1

    @property
    def total(self) -> int:
        return self.steps if self.batch_ends is None else int(self.batch_ends[-1])

    @property
    def in_batches(self) -> bool:
        return self.batch_ends is not None

    def counts(self, steps: Ints | int) -> tuple[Ints, Ints]:
        """Heads and tails after these steps; past the last step they stay as they are."""
        steps = np.minimum(steps, self.steps)
        heads = self.heads[steps].astype(np.int64)
        return heads, (steps if self.batch_ends is None else self.batch_ends[steps]) - heads

    def toss_at(self, step: int) -> int:
        return int(sum(self.counts(step)))

    def step_before(self, toss: int) -> int:
        """The last step that ends at or before this toss."""
        if self.batch_ends is None:
            return min(toss, self.steps)
        return int(np.searchsorted(self.batch_ends, toss, side="right")) - 1

    def until(self, step: int) -> Self:
        ends = None if self.batch_ends is None else self.batch_ends[: step + 1]
        return type(self)(self.heads[: step + 1], ends)
