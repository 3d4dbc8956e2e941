"""Counts the cards that each player takes. Run it as: python score.py [PORT]"""

import sys
from collections import Counter

from launcher.client import Launcher, LauncherError, Refused


def rest_of(launcher, job):
    """The job that delivers what `job` still owes. Until then, no press is accepted."""
    problem = job.problem
    while True:
        input(f"{problem}: mend it, then press Enter for the rest. ")
        try:
            return launcher.resume(of=job.no)
        except Refused as refusal:
            if refusal.code == "conflict":  # The button, or a stop, got there first.
                print("Nothing is owed now. Any cards that came are not counted here.")
                return None
            problem = refusal.code


taken = Counter()
try:
    with Launcher(*sys.argv[1:2]) as launcher:
        print("Type a name to press for that player, or 'Ada 2' for two presses. Ctrl-D ends.")
        for words in filter(None, map(str.split, sys.stdin)):
            name, presses = words[0], words[-1]
            try:
                job = launcher.press(int(presses) if presses.isdecimal() else 1)
                while job:
                    taken[name] += job.ejected
                    print(name, "takes", job.ejected, "" if job.certain else "(count them)")
                    job = rest_of(launcher, job) if job.result == "short" else None
            except Refused as refusal:
                print(refusal.message)
except (LauncherError, EOFError) as error:
    print(error, file=sys.stderr)

for name, cards in taken.most_common():
    print(f"{name}: {cards}")
