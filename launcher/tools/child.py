"""Another `launcher` process, which ends when we do."""

import ctypes
import signal
import subprocess
import sys
from pathlib import Path

START_S = 60  # a Pi Zero is slow
_PR_SET_PDEATHSIG = 1


class Child:
    """One `launcher` subcommand, with its output in a file."""

    def __init__(self, folder: Path, *words: object) -> None:
        self._log = folder / f"{words[0]}.log"
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-u", "-m", "launcher", *map(str, words)],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,  # Ctrl-C is for us, so that the children end in order
                preexec_fn=_end_with_parent if sys.platform == "linux" else None,
            )

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def output(self) -> str:
        with self._log.open(errors="replace") as log:
            return log.read(8192).strip()

    def close(self) -> None:
        self._process.terminate()
        try:
            self._process.wait(5)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


def _end_with_parent() -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
