"""How often a touching pair, as a job's first card, passes for one card on a starting roller."""

from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random

from benchmarks.soak.part import Result, in_parallel
from tests.support.bench import Bench, settings_with
from tests.support.chaos import mechanism

SIZE = 1400  # builds
BANDS_MS = list(pairwise((30, 40, 60, 80, 100, 130, 180, 250)))
_COLUMNS = ("in its very first job", "after five jobs", "just after a restart")
_PAIRS_LATER = 3


def run(size=SIZE, first=0):
    tally = Counter()
    for each in in_parallel("pairs", try_pairs, range(first, first + size), batch=10):
        tally.update(each)
    lines = [f"Touching pairs as a job's first card that were called certain, on {size:,} builds"]
    lines.append(f"{'a card takes':<14}" + "".join(f"{column:>24}" for column in _COLUMNS))
    for band in BANDS_MS:
        cells = (
            f"{tally[band, column, True]:,} of {tally[band, column]:,} "
            f"({tally[band, column, True] / max(1, tally[band, column]):.1%})"
            for column in _COLUMNS
        )
        lines.append("{:>3} to {:>3} ms ".format(*band) + "".join(f"{cell:>24}" for cell in cells))
    return Result(lines, [])


def try_pairs(seed):
    random, tally = Random(seed), Counter()
    band = BANDS_MS[seed % len(BANDS_MS)]
    build = mechanism(seed)._replace(blocked_ms=random.uniform(*band))
    with Bench(build, settings_with(battery=None, buzzer=None, light=None), seed) as bench:

        def deal(cards):
            bench.wait(random.choice((0, 0.3, 1.5)) * random.random())
            return bench.deal(cards)

        def deal_a_pair(column, cards):
            bench.faults.cause("double")
            before = bench.cards_on_table
            job = deal(cards)
            missed = job.certain and job.ejected != bench.cards_on_table - before
            tally.update({(band, column): 1, (band, column, True): missed})

        deal_a_pair(_COLUMNS[0], 4)
        bench.pull_plug()
        Path(bench.state_dir, "pace.json").unlink(missing_ok=True)  # It holds that pair.
        bench.boot()
        for cards in (4, 1, 1, 1):
            deal(cards)
        for _ in range(_PAIRS_LATER):
            deal(1)
            deal_a_pair(_COLUMNS[1], random.randint(1, 2))
        bench.wait(1.1)
        bench.restart()
        deal_a_pair(_COLUMNS[2], random.randint(1, 2))
    return tally
