"""Times contenders as harness.cpp does: interleaved, in thread CPU time, by their medians."""

import json
import os
import statistics
import sys
import time
from collections.abc import Callable

LEAST_SAMPLE_MS = 2
ROW_MS = 600
FEWEST_ROUNDS, MOST_ROUNDS = 5, 101

SEED = int(os.environ.get("BENCH_SEED", "1"))

Contender = Callable[[], object]


def sample(contender: Contender, repeats: int) -> float:
    """The milliseconds of one run, averaged over `repeats`."""
    start = time.thread_time()
    for _ in range(repeats):
        contender()
    return (time.thread_time() - start) * 1e3 / repeats


def medians(contenders: list[Contender]) -> list[float]:
    for contender in contenders:
        contender()
    once = [max(sample(contender, 1), 1e-4) for contender in contenders]
    repeats = [int(LEAST_SAMPLE_MS / ms) + 1 for ms in once]
    round_ms = sum(ms * count for ms, count in zip(once, repeats, strict=True))
    rounds = min(max(int(ROW_MS / round_ms), FEWEST_ROUNDS), MOST_ROUNDS)
    samples = [list(map(sample, contenders, repeats)) for _ in range(rounds)]
    return [statistics.median(times) for times in zip(*samples, strict=True)]


def compare(row: str, ours: Contender, peers: dict[str, Contender], target: float, units: int = 1) -> None:
    """Prints a row that sets `ours` beside the fastest peer. A run is `units` of work."""
    ours_ms, *times = (ms / units for ms in medians([ours, *peers.values()]))
    peer_ms, peer = min(zip(times, peers, strict=True))
    report(row, ours_ms, peer, peer_ms, target)


def report(row: str, ours_ms: float, peer: str, peer_ms: float, target: float) -> None:
    figures = {
        "ours_ms": ours_ms,
        "peer": peer,
        "peer_ms": peer_ms,
        "ratio": peer_ms / ours_ms,
        "target": target,
    }
    print(json.dumps({"name": row, **figures}), flush=True)


def require(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"benchmark failed: {what}")
