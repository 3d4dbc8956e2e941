"""Wake-ups while nothing happens, with every part fitted and the watchdog on."""

import time

from benchmarks.figures import Figure, Sample
from benchmarks.programs import Ours, Peer
from benchmarks.venvs import CannotMeasure

SETTLE_S = 3  # for the start-up tune
IDLE_S = 20
TARGET = 5


def measure():
    with Ours() as ours, Ours(TRANSFER_S="0.0005") as on_a_bus, Peer() as peer:
        programs = (ours, on_a_bus, peer)
        for each in (ours, on_a_bus):
            each.connect().ask("watch")
        time.sleep(SETTLE_S)
        before = [each.wake_ups for each in programs]
        time.sleep(IDLE_S)
        rates = [(each.wake_ups - n) / IDLE_S for each, n in zip(programs, before, strict=True)]
        for each in (ours, on_a_bus):
            status, told = each.client.ask("status"), each.told_systemd
            if not status["battery"] or status["warnings"] or "WATCHDOG=1" not in told:
                raise CannotMeasure(f"The monitor or the watchdog was not at work: {status}")
    ours, on_a_bus, peer = (Sample([rate], "a second") for rate in rates)
    yield Figure("Idle wake-ups", ours, f"MPF: {peer}", ours.median, "{} a second", TARGET)
    name = "The same, and the end of each I2C transfer"
    yield Figure(name, on_a_bus, "", on_a_bus.median, "{} a second", TARGET)
