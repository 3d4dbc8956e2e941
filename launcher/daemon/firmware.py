"""The owner of all state: it feeds the core its inputs and carries out its effects.

It never waits. Whoever runs it calls `service` when the inbox has something or `deadline` has
come, in real time or in virtual time.
"""

import os
from collections.abc import Callable
from functools import partial

from launcher.core import effects
from launcher.core.config import Config, Pack, Spinning
from launcher.core.machine import Machine, Part
from launcher.daemon.power import Power
from launcher.daemon.runtime.resources import Resources
from launcher.daemon.saving.database import JournalFile
from launcher.daemon.saving.disk import Disk
from launcher.daemon.saving.journal import Journal
from launcher.daemon.saving.rows import Entry
from launcher.daemon.saving.saved_choice import SavedOdds, SavedVolume
from launcher.daemon.saving.saved_due import SavedDue
from launcher.daemon.saving.saved_pace import SavedPace
from launcher.daemon.serving.events import EventPublisher
from launcher.daemon.serving.job_requests import JobRequests
from launcher.daemon.traces import Traces
from launcher.drivers.board import Board
from launcher.drivers.monitors import Monitor
from launcher.drivers.pins import Output
from launcher.parts.indicators import Outlets
from launcher.protocol.codes import FAULTS, Caution
from launcher.protocol.messages import ADVICE
from launcher.protocol.records import job_to_wire
from launcher.settings.records import Settings


class Firmware:
    def __init__(self, settings: Settings, world: Resources) -> None:
        self.settings = settings
        self.world = world
        self.boot = os.urandom(4).hex()
        self.now = self._second_at = world.clock()
        self.deadline = self.now
        self.each_second: list[Callable[[], None]] = []  # chores share one wake-up
        self.board = Board(
            settings,
            world.pins,
            world.clock,
            Outlets(partial(Output, world.pins), world.log, world.state_dir, world.twins),
            on_edge=lambda *edge: world.inbox.post_edge(partial(self._edge, *edge)),
            on_trip=lambda *trip: world.inbox.post(partial(self.machine.tripped, *trip)),
            on_error=world.inbox.post_error,
        )
        self.machine = Machine(
            _config(settings),
            {part: switch.read for part, switch in self.board.switches.items()},
            world.random,
            self.board.indicators.noticeable,
            self.boot,
            self.now,
            self.board.emitter,
        )
        self.saved_due = SavedDue(self.machine, world)
        self.disk = Disk(world.disk, world.clock)
        self.saved_odds = SavedOdds(world.state_dir, self.machine, self.disk, world.log)
        self.saved_volume = SavedVolume(
            world.state_dir, self.board.indicators, self.disk, world.log
        )
        self._saved_pace = SavedPace(world.state_dir, self.machine, self.disk, world.log)
        self.journal = Journal(JournalFile(world.state_dir), self.disk, self.machine, world.log)
        self.job_requests = JobRequests(self.machine, self.journal, self.saved_due, world.clock)
        monitor = settings.battery and Monitor(settings.battery, world.open_bus, world.sleep)
        self.power = Power(self.machine, monitor, world)
        self.power.each_second(self.now)
        self.machine.outer_warnings = self._warnings
        self._switch_off = None
        if settings.power:
            from launcher.daemon.switch_off import SwitchOff

            self._switch_off = SwitchOff(settings.power, self.machine, world)
            self.each_second.append(self._switch_off.each_second)
        self.traces = Traces(world.state_dir, self.disk)
        self.events = EventPublisher(self.machine, self.board.indicators, self.boot, world)

    def service(self, now: float) -> None:
        """Take the waiting inputs, and then the timers that are due."""
        inbox, machine = self.world.inbox, self.machine
        self.now = now
        self.board.interlock.renew(now)
        machine.wake(now)
        for _ in range(len(inbox.calls)):
            inbox.calls.popleft()()
        if inbox.overflowed:
            inbox.overflowed = False
            machine.edges_lost()
        self.saved_due.tick(now)
        self.disk.tick(now)
        self.journal.tick(now)
        if new_second := now >= self._second_at:
            self._second_at = now + 1
            self._chores(now)
        self.power.tick(now)
        machine.tick(now)
        self.carry_out()
        if new_second:
            # This comes last, because its worker cannot run until the loop is idle anyway.
            self.power.each_second(now)

    def carry_out(self) -> None:
        """Do what the core has asked for, the motor's part first."""
        pending = self.machine.effects
        interlock = self.board.interlock
        for effect in pending:
            if type(effect) is effects.Arm:
                interlock.arm(heartbeat=effect.heartbeat)
            elif type(effect) is effects.Drive:
                interlock.drive(*effect)
            elif type(effect) is effects.Spin:
                interlock.spin(effect.speed)
        for effect in pending:
            self._report(effect)
        pending.clear()
        self.board.indicators.tick(self.now)
        self.saved_due.flush()
        self.journal.flush()
        self.events.publish_status_if_changed()
        self.deadline = min(
            self.machine.deadline,
            self.board.indicators.deadline,
            self.saved_due.deadline,
            self.disk.deadline,
            self.journal.deadline,
            self.power.deadline,
            self._second_at,
        )

    def shut_down(self) -> None:
        self.board.close()
        self.machine.effects[:] = (e for e in self.machine.effects if type(e) is effects.StoreJob)
        self.machine.power_down()
        for effect in self.machine.effects:
            self._report(effect)
        self.saved_due.close()
        self.journal.close()

    def _report(self, effect: effects.Effect) -> None:
        match effect:
            case effects.Arm():
                self.traces.begin()
            case effects.Drive() | effects.Spin():
                self.traces.note(self.now, effect)
            case effects.Cue() | effects.Mood():
                self.board.indicators.show(effect, self.now)
                if self._switch_off:
                    self._switch_off.notice(effect, self.now)
            case effects.StoreJob(job, request, odds, confirm):
                stored = self.job_requests.stored if confirm else None
                self.journal.write(Entry(job, request, odds), self.now, stored)
            case effects.Strike(no):
                self.saved_due.when_saved(partial(self._struck, no))
            case effects.Started(job):
                self.events.publish("started", lambda: {"job": job_to_wire(job)})
            case effects.Counted(no, ejected):
                self.events.publish("card", lambda: {"no": no, "ejected": ejected})
            case effects.Done(job):
                self.traces.end(job)
                self.events.publish("done", lambda: {"job": job_to_wire(job)})
                if job.ejected:
                    self._saved_pace.cards_left()
                if job.problem in FAULTS:
                    self.world.log(f"Job {job.no}, {job.problem}: {ADVICE[job.problem]}")
            case effects.Consent(rhythm):
                self.events.publish("consent", lambda: {"rhythm": rhythm})
            case effects.SaveOdds(name):
                self.saved_odds.keep(name)

    def _edge(self, part: Part, active: bool, at: float) -> None:
        if part is Part.BEAM and not self.machine.is_testing_beam(at):
            self.traces.note(at, active)
        self.machine.edge(part, active, at, self.now)

    def _struck(self, no: int) -> None:
        self.world.inbox.post(lambda: self.machine.struck(no, self.now))

    def _chores(self, now: float) -> None:
        self.machine.poll(now)
        self.machine.set_time(self.world.unix_time())
        self.saved_due.retry()
        self.journal.retry()
        self._saved_pace.each_second()
        self.events.log_new_warnings()
        for chore in self.each_second:
            chore()

    def _warnings(self) -> list[Caution]:
        warnings = []
        if self.power.under_voltage:
            warnings.append(Caution.UNDER_VOLTAGE)
        if self.journal.failing or self.saved_due.failing:
            warnings.append(Caution.STORAGE)
        return warnings


def _config(settings: Settings) -> Config:
    motor, flywheel, battery = settings.motor, settings.flywheel, settings.battery
    needs_volts = max(each.min_volts for each in settings.motors.values())
    min_volts = needs_volts if battery and battery.powers == "motor" else 0
    return Config(
        profiles=settings.odds.profiles,
        odds=settings.odds.profile,
        suspense_s=settings.play.suspense_ms / 1000,
        speed=motor.speed,
        stall_amps=motor.stall_amps,
        feed=settings.feed,
        has_beam=settings.exit_sensor is not None,
        has_cues=bool(settings.indicators),
        hand=settings.play.hand,
        pack=battery and Pack(battery.chemistry, battery.cells, min_volts, battery.cutoff_volts),
        can_brake=motor.stops_quickly,
        can_reverse=motor.can(effects.Motion.REVERSE),
        can_vary_speed=motor.varies_speed,
        flywheel=flywheel and Spinning(flywheel.speed, flywheel.spin_up_ms / 1000),
    )
