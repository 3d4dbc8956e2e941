"""Fuzzing: each reader gets swollen inputs, awkward values, and whatever atheris thinks of.

python -m benchmarks.soak.fuzz READER FILE    gives one saved input to a reader again
"""

import re
import resource
import signal
import subprocess
import sys
import time
from functools import partial
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from random import Random

from benchmarks.soak.mutations import AWKWARD, FILLERS, mutated, swept, swollen
from benchmarks.soak.part import ROOT, Result, in_parallel

SIZE = 30  # seconds a reader
NAMES = ("requests", "replies", "settings", "editions", "tallies", "traces")
MOST_S = 10  # on the processor, for one input
MOST_MIB = 512
_FOUND = ROOT / "build" / "soak"


def run(size=SIZE, first=0):
    if not find_spec("atheris"):
        return Result([], ["atheris is missing: .venv/bin/pip install -r requirements/soak.txt"])
    _FOUND.mkdir(parents=True, exist_ok=True)
    lines, failures = [f"Limits for one input: {MOST_S} s and {MOST_MIB} MiB"], []
    for line, found in in_parallel("fuzz", partial(_one_reader, size, first), NAMES):
        lines.append(line)
        failures += found
    return Result(lines, failures)


def _one_reader(seconds, seed, name):
    """In processes of their own, since an input may hang one or use up its memory."""
    said, failures = [], []
    for stage in ("swell", "sweep", "guide"):
        saved = _FOUND / f"{name}-{stage}"
        call = f"{stage}({name!r}, {seconds}, {seed}, {str(saved)!r})"
        words = [sys.executable, "-c", f"from {__name__} import {stage}; {call}"]
        child = subprocess.run(words, cwd=ROOT, capture_output=True, text=True, errors="replace")
        runs = re.search(r"Done (\d+) runs", child.stderr)
        said.append(f"{int(runs[1]):,} from atheris" if runs else child.stdout.strip())
        if child.returncode:
            said[-1] = "FAILED"
            cause = re.findall(r"(?m)^(?:\w+Error|SUMMARY).*", child.stdout + child.stderr)
            replay = f"python -m {__name__} {name} {saved.relative_to(ROOT)}"
            failures.append(f"{name}: {(cause or ['it crashed'])[0][:200]}\nReplay: {replay}")
        else:
            saved.unlink(missing_ok=True)
    return f"{name:<9} {'; '.join(reversed(said))}", failures


def swell(name, seconds, seed, saved):
    from benchmarks.soak.readers import READERS

    def too_slow(*_):
        raise RuntimeError(f"one input took over {MOST_S} s")

    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MIB << 20, MOST_MIB << 20))
    signal.signal(signal.SIGPROF, too_slow)
    reader, random = READERS[name], Random(seed)
    samples, slowest_s = reader.samples(), 0
    inputs = 2 * len(FILLERS) + seconds
    for data in islice(swollen(samples, random, reader.most_bytes), inputs):
        Path(saved).write_bytes(data)
        began = time.process_time()
        signal.setitimer(signal.ITIMER_PROF, MOST_S)
        reader.accepts(data)
        slowest_s = max(slowest_s, time.process_time() - began)
    peak_mib = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(f"{inputs} of {reader.most_bytes >> 10:,} KiB: at most {slowest_s:.2f} s, {peak_mib} MiB")


def sweep(name, _seconds, _seed, saved):
    from benchmarks.soak.readers import READERS

    reader, inputs = READERS[name], 0
    for data in swept(reader.samples()):
        inputs += 1
        try:
            reader.accepts(data)
        except Exception:
            Path(saved).write_bytes(data)
            raise
    print(f"{inputs:,} awkward values")


def guide(name, seconds, seed, saved):
    import atheris

    with atheris.instrument_imports(include=["launcher"], exclude=["launcher.sim"]):
        from benchmarks.soak.readers import READERS
    reader = READERS[name]

    def mutate(data, most_bytes, seed):
        # Changes to single bytes seldom leave valid TOML or JSON, so half are to whole words.
        if seed % 2:
            return mutated([data], Random(seed))[:most_bytes]
        return atheris.Mutate(data, most_bytes)

    def try_one(data):
        reader.accepts(data)

    # libFuzzer ends the process itself, so the folder goes with a later run or `make clean`.
    corpus = Path(f"{saved}-corpus")
    corpus.mkdir(exist_ok=True)
    for old in corpus.iterdir():
        old.unlink()
    for number, sample in enumerate(reader.samples()):
        (corpus / str(number)).write_bytes(sample)
    flags = {
        "max_total_time": seconds,
        "seed": seed + 1,  # 0 would mean any
        "max_len": min(reader.most_bytes, 2 * max(map(len, AWKWARD))),
        "timeout": 6 * MOST_S,  # by the clock, and instrumented
        "rss_limit_mb": MOST_MIB,
        "exact_artifact_path": saved,
    }
    words = [name, str(corpus), *(f"-{flag}={value}" for flag, value in flags.items())]
    atheris.Setup(words, try_one, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    from benchmarks.soak.readers import READERS

    if len(sys.argv) != 3 or sys.argv[1] not in NAMES:
        sys.exit(f"{__doc__}\nREADER is one of {', '.join(NAMES)}.")
    accepted = READERS[sys.argv[1]].accepts(Path(sys.argv[2]).read_bytes())
    print("It gave a result." if accepted else "It gave a clear error.")
