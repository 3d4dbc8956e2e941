"""The simulator does what its Build says, judged from the pins alone."""

import pytest

from launcher.core.effects import NEVER
from launcher.settings.reference import reference
from launcher.sim import faults
from launcher.sim.builds import REFERENCE, SUPPORTED, Build, any_build
from launcher.sim.simulator import Simulator
from tests.support.bench import Bench, one_motor_settings
from tests.support.parts import motor_on

BUILD = Build(first_ms=200, blocked_ms=90, gap_ms=70, brake_ms=60)
IN1, IN2, ENABLE, BEAM = 12, 13, 16, 27


class Bare:
    """No firmware: the test writes the pins."""

    def __init__(self, build):
        self.now = 0
        self.edges = []  # (stamp, arrival)
        self.sim = Simulator(one_motor_settings(), build, lambda: self.now, seed=1)
        self.sim.pins.pin(BEAM).when_changed = self._edge

    def drive(self, in1, in2, enable, seconds):
        for number, value in ((IN1, in1), (IN2, in2), (ENABLE, enable)):
            self.sim.pins.pin(number).output_with_state(value)
        end = self.now + seconds
        while self.now < end:
            self.now = min(end, self.sim.deadline)
            self.sim.advance(self.now)

    def _edge(self, ticks, state):
        self.edges.append((ticks, self.now))


def test_cards_pass_the_beam_at_the_build_s_timings():
    bare = Bare(BUILD)
    bare.drive(0.8, 0, 1, 0.5)
    assert [stamp for stamp, _ in bare.edges] == pytest.approx([0.2, 0.29, 0.36, 0.45])
    assert (bare.sim.cards.thrown, bare.sim.cards.hopper) == (2, 110)


def test_a_sleeping_driver_moves_nothing():
    bare = Bare(BUILD)
    bare.drive(0.8, 0, 0, 5)
    assert (bare.edges, bare.sim.deadline) == ([], NEVER)


@pytest.mark.parametrize(("pins", "stands_s"), [((1, 1, 1), 0.06), ((0, 0, 0), 0.24)])
def test_the_roller_has_inertia(pins, stands_s):
    bare = Bare(BUILD)
    bare.drive(0.8, 0, 1, 0.1)
    bare.drive(*pins, stands_s - 0.001)
    assert bare.sim.roller.speed > 0
    bare.drive(*pins, 0.002)
    assert bare.sim.roller.speed == 0


def test_the_roller_strains_through_its_start_but_not_for_a_small_change_of_duty():
    bare = Bare(BUILD)
    bare.drive(0.8, 0, 1, 0.05)
    bare.drive(0.85, 0, 1, 0.005)
    assert bare.sim.roller.straining
    bare.drive(0.85, 0, 1, 0.1)
    bare.drive(0.75, 0, 1, 0.001)
    assert not bare.sim.roller.straining


def test_edges_arrive_late_and_in_order_with_true_stamps():
    bare = Bare(BUILD._replace(late_ms=30, flutter_ms=3, glitch_ms=1))
    bare.drive(0.8, 0, 1, 5)
    delays = [arrival - stamp for stamp, arrival in bare.edges]
    assert bare.edges == sorted(bare.edges)
    assert (min(delays), max(delays)) == pytest.approx((0, 0.03))
    assert len(bare.edges) > 3 * bare.sim.cards.thrown


def test_the_first_256_builds_are_the_corners_of_the_range():
    corners = {any_build(seed)[: len(SUPPORTED)] for seed in range(256)}
    assert len(corners) == 256
    assert all(
        value in ends for c in corners for value, ends in zip(c, SUPPORTED.values(), strict=True)
    )


@pytest.mark.parametrize("fault", faults.NAMES)
def test_each_fault_is_shown_and_can_be_mended(bench, fault):
    assert bench.ask(f"sim {fault}").sim.faults == [fault]
    bench.wait(2)
    bench.ask("deal 2")
    bench.wait(6)
    for action in ("mend", "pull", "refill"):
        bench.do(action)
    bench.ask("stop")
    bench.wait(11)
    assert (bench.ask("sim").sim.faults, bench.status.state) == ([], "ready")
    assert bench.deal(2).ejected == bench.ask("sim").sim.table == 2


def test_pushes_asked_for_all_at_once_take_their_turn(bench):
    bench.ask("lock")
    bench.app.send(b"sim push\n" * 3)
    bench.wait(1)
    assert bench.ask("sensors").pushes == 3


@pytest.mark.parametrize(("ms", "pushes"), [(2, 0), (5, 0), (20, 20)])
def test_a_push_as_short_as_static_is_not_drawn_out_by_a_bounce(bench, ms, pushes):
    bench.ask("lock")
    for _ in range(20):
        bench.do(f"push ms={ms}")
        bench.wait(1)
    assert bench.ask("sensors").pushes == pushes


@pytest.mark.parametrize(("set_reversed", "cards"), [(False, 0), (True, 2)])
def test_a_reversed_motor_is_cured_by_the_setting(make_bench, set_reversed, cards):
    bench = make_bench(motor=motor_on("drv8833", reversed=set_reversed))
    bench.do("reversed")
    assert bench.deal(2).ejected == bench.cards_on_table == cards


def test_faults_of_the_wiring_can_outlast_a_restart(make_bench, tmp_path):
    def started():
        each = make_bench().faults
        each.keep_in(tmp_path / "faults")
        return each

    first = started()
    for fault in ("reversed", "jam", "dead-beam"):
        first.cause(fault)
    assert started().in_force == ["dead-beam", "reversed"]
    started().mend()
    assert started().in_force == []


@pytest.mark.parametrize("at_once", [False, True])
def test_a_beam_that_answers_at_once_keeps_a_slow_computer_from_casting_doubt(at_once):
    with Bench(REFERENCE, reference()) as bench:
        bench.sim.beam_answers_at_once = at_once
        bench.wait(seconds=1)
        bench.ask("deal 1")
        bench.wait_until(lambda: bench.sim.flywheel_motion == "forward", 1)
        bench.frozen = True
        bench.wait(seconds=0.04)
        bench.frozen = False
        bench.wait_until_idle()
        assert (bench.cards_on_table, bench.status.job.certain) == (1, at_once)
