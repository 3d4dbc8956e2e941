"""The launcher's status, and the numbered events that tell watchers of it."""

from collections.abc import Callable

from launcher.core.effects import NEVER
from launcher.core.machine import Machine
from launcher.daemon.runtime.resources import Resources
from launcher.daemon.serving.connection import ClientConnection, encode
from launcher.parts.indicators import Indicators
from launcher.protocol.codes import Caution
from launcher.protocol.messages import ADVICE
from launcher.protocol.records import Message, status_to_wire

_LOGGED_AGAIN_AFTER_S = 60.0  # A warning that comes and goes must not fill the log.


class EventPublisher:
    def __init__(self, machine: Machine, sounds: Indicators, boot: str, world: Resources) -> None:
        self.connections: set[ClientConnection] = set()
        self._machine = machine
        self._sounds = sounds
        self._boot = boot
        self._world = world
        self._seq = 0
        self._told = (machine.gist, sounds.volume)
        self._logged: set[Caution] = set()  # since they last began
        self._logged_at: dict[Caution, float] = {}

    def status(self, watching: bool) -> Message:
        now, volume = self._world.clock(), self._sounds.volume
        return status_to_wire(
            self._machine.status(now, volume=volume, seq=self._seq, watching=watching)
        )

    def publish(self, event: str, fields: Callable[[], Message]) -> None:
        """The fields are worked out only if somebody is watching."""
        self._seq += 1
        if watchers := [each for each in self.connections if each.watching]:
            head = {"type": "event", "event": event, "boot": self._boot, "seq": self._seq}
            line = encode(head | fields())
            for watcher in watchers:
                watcher.event(line)

    def publish_status_if_changed(self) -> None:
        gist = (self._machine.gist, self._sounds.volume)
        if gist == self._told:
            return
        self._told = gist
        self.publish("status", lambda: self.status(watching=True))
        self.log_new_warnings()

    def log_new_warnings(self) -> None:
        """Also call this each second, for a warning that came back too soon and has stayed."""
        now, warnings = self._world.clock(), self._machine.warnings
        self._logged.intersection_update(warnings)
        for warning in warnings:
            quiet_s = now - self._logged_at.get(warning, -NEVER)
            if warning not in self._logged and quiet_s >= _LOGGED_AGAIN_AFTER_S:
                self._logged.add(warning)
                self._logged_at[warning] = now
                self._world.log(f"{warning}: {ADVICE[warning]}")
