"""Time our calls beside their peers in one run, and print the rows of a Markdown table.

table = Table()
table.race("Binary matrix, 1M rows", ours, {"scikit-learn": theirs}, goal=2)
table.limit("10x the rows", larger_seconds, "our 1M rows", smaller_seconds, times=15)
table.close()
"""

import math
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

Call: TypeAlias = Callable[[], object]

_MOST_ROUNDS = 5
# A call shorter than this is repeated, since the clock and the caches would decide its time.
_SHORTEST_TURN = 0.002


def best_times(calls: Mapping[str, Call], budget: float = 1.0) -> dict[str, float]:
    """Each call's best time in seconds. They take turns, so that noise falls on all alike.

    After its first run, a call gets further turns only while its share of the budget lasts.
    """
    best = {name: _seconds(call) for name, call in calls.items()}
    spent = dict(best)
    for _ in range(_MOST_ROUNDS):
        for name, call in calls.items():
            if spent[name] < budget / len(calls):
                repeats = math.ceil(_SHORTEST_TURN / best[name])
                turn = _seconds(call, repeats)
                best[name] = min(best[name], turn / repeats)
                spent[name] += turn
    return best


def _seconds(call: Call, repeats: int = 1) -> float:
    start = time.perf_counter()
    for _ in range(repeats):
        call()
    return time.perf_counter() - start


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    amount, unit = (seconds * 1e3, "ms") if seconds >= 1e-3 else (seconds * 1e6, "µs")
    return f"{amount:.{int(amount < 10)}f} {unit}"


@dataclass(frozen=True)
class Result:
    """Our figure, and that of the fastest peer if there is one."""

    ours: float
    peer: str = ""
    theirs: float = math.nan

    @property
    def ratio(self) -> float:
        """How many times faster we are."""
        return self.theirs / self.ours


def measure(ours: Call, peers: Mapping[str, Call] | None = None, budget: float = 1.0) -> Result:
    times = best_times({"": ours, **(peers or {})}, budget)
    own = times.pop("")
    return Result(own, *min(times.items(), key=lambda item: item[1])) if times else Result(own)


@dataclass
class Table:
    """Prints each row as soon as it is measured, and remembers the goals that were missed."""

    missed: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        print("| work | ours | peer | peer's time | ratio | goal | result |")
        print("|---|--:|---|--:|--:|--:|---|")

    def race(
        self,
        work: str,
        ours: Call,
        peers: Mapping[str, Call] | None = None,
        *,
        goal: float = 2,
        budget: float = 1.0,
    ) -> Result:
        """A row for our call beside the fastest of its peers, or alone."""
        result = measure(ours, peers, budget)
        self.add(work, result, goal=goal)
        return result

    def add(
        self, work: str, result: Result, *, goal: float = 2, show: Callable[[float], str] = duration
    ) -> None:
        """A row whose goal is to be at least ``goal`` times better than the peer."""
        cells = [show(result.ours), "none", "", "", ""]
        if result.peer:
            cells[1:] = result.peer, show(result.theirs), f"{result.ratio:.1f}x", f"{goal:g}x"
        self._print(work, cells, result.ratio >= goal if result.peer else None)

    def limit(
        self, work: str, seconds: float, base: str, base_seconds: float, times: float
    ) -> None:
        """A row whose goal is to take at most some multiple of another time."""
        ratio = seconds / base_seconds
        cells = [duration(seconds), base, duration(base_seconds), f"{ratio:.1f}x as long"]
        self._print(work, [*cells, f"at most {times:.3g}x"], ratio <= times)

    def close(self) -> None:
        print(f"\nMissed: {'; '.join(self.missed)}." if self.missed else "\nEvery goal was met.")

    def _print(self, work: str, cells: list[str], met: bool | None) -> None:
        if met is False:
            self.missed.append(work)
        verdict = {True: "met", False: "**missed**", None: ""}[met]
        print(f"| {' | '.join([work, *cells, verdict])} |", flush=True)
