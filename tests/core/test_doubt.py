"""When a count is called certain, and when it is not."""

from pathlib import Path

import pytest

from launcher.core import pace
from launcher.core.sensing.inputs import Part
from launcher.protocol.codes import Doubt
from launcher.protocol.messages import REASONS
from launcher.sim.builds import Build, any_build
from tests.support.parts import flywheel_on

STEADY = Build(first_ms=200, blocked_ms=90, gap_ms=70, brake_ms=60)
QUICK = Build(first_ms=15, blocked_ms=30, gap_ms=10, brake_ms=1, restacks=True)


@pytest.mark.parametrize(("cards_before", "length"), [(0, 1.8), (2, 1.5), (2, 2)])
def test_touching_cards(make_bench, cards_before, length):
    bench = make_bench(STEADY)
    assert bench.deal(6).certain
    bench.ask("deal 5")
    bench.wait_until(lambda: bench.cards_on_table == 6 + cards_before, 5)
    bench.sim.cards.overlap_next(length)
    bench.wait_until_idle()
    job = bench.status.job
    assert (job.ejected, bench.cards_on_table, job.certain) == (5, 12, False)
    assert job.doubts == ["long_pulse"]
    assert bench.deal(3).doubts is None


def test_touching_cards_in_the_very_first_job(make_bench):
    bench = make_bench(STEADY)
    bench.faults.cause("double")
    assert not bench.deal(4).certain


def test_touching_cards_just_after_a_slipping_roller_was_cleaned(make_bench):
    bench = make_bench(STEADY)
    bench.deal(8)
    bench.do("worn")
    bench.deal(20)
    bench.do("mend")
    bench.load(cards=112)
    bench.ask("deal 3")
    bench.wait_until(lambda: bench.cards_on_table == 29, 5)
    bench.faults.cause("double")
    bench.wait_until_idle()
    assert not bench.status.job.certain


def test_touching_cards_just_before_the_roller_begins_to_slip(make_bench):
    bench = make_bench(STEADY)
    bench.deal(4)
    bench.ask("deal 8")
    bench.sim.cards.overlap_next(2)
    bench.wait_until(lambda: bench.cards_on_table == 6, 5)
    bench.do("worn")
    bench.wait_until_idle()
    assert (bench.cards_on_table, bench.status.job.doubts) == (13, ["long_pulse"])


def test_touching_cards_alone_in_the_first_job_on_a_cleaned_roller(make_bench):
    bench = make_bench(STEADY)
    for _ in range(5):
        bench.deal(3)
    bench.do("worn")
    for _ in range(15):  # Every card that is remembered is a slow one.
        bench.deal(3)
    bench.do("mend")
    bench.load(cards=112)
    bench.faults.cause("double")
    job = bench.deal(1)
    assert (job.ejected, bench.cards_on_table, job.certain) == (1, 62, False)


@pytest.mark.parametrize(
    ("after_ms", "finger_ms", "counted"), [(5, 90, 1), (100, 6, 0), (100, 14, 0)]
)
def test_a_pulse_too_soon_or_too_short(make_bench, after_ms, finger_ms, counted):
    bench = make_bench(STEADY, buzzer=None, light=None)
    bench.ask("deal 2")
    bench.wait(after_ms / 1000)
    bench.sim.block_beam(finger_ms / 1000)
    bench.wait_until_idle()
    job = bench.status.job
    assert (job.ejected, job.certain, bench.cards_on_table) == (2, False, 2 - counted)
    assert ("early_pulse" if counted else "flicker") in job.doubts


def test_a_pulse_sooner_than_this_build_has_ever_been(make_bench):
    bench = make_bench(STEADY._replace(first_ms=500, restacks=True), buzzer=None, light=None)
    assert all(bench.deal(1).certain for _ in range(4))
    bench.ask("deal 1")
    bench.wait(0.1)
    bench.sim.block_beam(0.09)
    bench.wait_until_idle()
    assert bench.status.job.doubts == ["early_pulse"]


def test_a_short_pulse_alone_in_its_job_just_when_the_card_is_due(make_bench):
    bench = make_bench(STEADY._replace(first_ms=500, restacks=True), buzzer=None, light=None)
    assert all(bench.deal(1).certain for _ in range(4))
    bench.ask("deal 1")
    bench.wait(0.35)
    bench.sim.block_beam(0.03)
    bench.wait_until_idle()
    job = bench.status.job
    assert (job.ejected, bench.cards_on_table, job.certain) == (1, 4, False)


def test_a_pulse_far_shorter_than_this_build_s_cards(make_bench):
    bench = make_bench(STEADY._replace(gap_ms=200))
    bench.deal(6)
    bench.ask("deal 3")
    bench.wait_until(lambda: bench.cards_on_table == 7, 5)
    bench.wait(0.1)
    bench.sim.block_beam(0.02)
    bench.wait_until_idle()
    assert bench.status.job.doubts == ["short_pulse"]


def test_three_pulses_at_rest_warn_until_ten_seconds_are_quiet(bench):
    for _ in range(2):
        bench.do("block ms=20", then_wait_s=0.5)
    assert bench.status.warnings == []
    bench.do("block ms=20", then_wait_s=0.5)
    assert bench.status.warnings == ["beam_noisy"]
    assert bench.deal(1).doubts == ["beam_noisy"]
    bench.wait(7)
    assert bench.status.warnings == ["beam_noisy"]
    bench.wait(2.5)
    assert bench.status.warnings == []
    assert bench.deal(1).certain


def test_three_pulses_far_apart_do_not(bench):
    for _ in range(5):
        bench.do("block ms=20", then_wait_s=1.1)
    assert bench.status.warnings == []


def test_a_dead_beam_is_not_trusted_when_the_lid_ends_the_job(bench):
    bench.deal(1)
    bench.do("dead-beam")
    bench.ask("deal 5")
    bench.wait_until(lambda: bench.cards_on_table == 2, 5)
    bench.do("open", then_wait_s=1)
    job = bench.status.job
    assert (job.problem, job.ejected, job.certain) == ("lid_open", 0, False)
    assert bench.status.job.doubts == ["beam_silent"]


def test_a_dead_beam_is_not_trusted_when_the_tray_runs_empty(bench):
    bench.load(cards=3)
    bench.deal(1)
    bench.do("dead-beam")
    job = bench.deal(5)
    assert (job.problem, job.ejected, job.certain) == ("empty", 0, False)


def test_edges_later_than_promised(make_bench):
    for seed in range(30):
        bench = make_bench(any_build(seed + 1000)._replace(late_ms=120), seed)
        job = bench.deal(8)
        assert job.ejected == bench.cards_on_table or not job.certain, seed


def test_edges_that_stop_coming(make_bench):
    bench = make_bench(STEADY._replace(blocked_ms=250, gap_ms=300))
    bench.sim.courier.dead = True
    job = bench.deal(2)
    assert not job.certain
    assert bench.motor_pins_low


@pytest.mark.parametrize("cards_before", [0, 1, 2])
@pytest.mark.parametrize("pause_s", [0, 1])
@pytest.mark.parametrize(
    "build",
    [
        QUICK,
        QUICK._replace(first_ms=120, brake_ms=137, gap_ms=56),
        QUICK._replace(first_ms=36, blocked_ms=41, gap_ms=67, brake_ms=134, restacks=False),
        QUICK._replace(first_ms=22, blocked_ms=96, gap_ms=31, brake_ms=66),
        QUICK._replace(first_ms=590, blocked_ms=80, gap_ms=25, brake_ms=45, restacks=False),
        QUICK._replace(first_ms=50, blocked_ms=50, gap_ms=30, brake_ms=30, eases=True),
    ],
)
def test_touching_cards_do_not_pass_for_a_spin_up_once_it_is_known(
    make_bench, build, pause_s, cards_before
):
    bench = make_bench(build, buzzer=None, light=None)
    for rest_s in (0, 1, 0, 0.2, pause_s):
        assert bench.deal(3).certain
        bench.wait(rest_s)
    before = bench.cards_on_table
    bench.ask("deal 4")
    bench.wait_until(lambda: bench.cards_on_table == before + cards_before, 5)
    bench.sim.cards.overlap_next(1.8)
    bench.wait_until_idle()
    job = bench.status.job
    assert (job.ejected + 1, job.certain) == (bench.cards_on_table - before, False)


@pytest.mark.parametrize("eases", [False, True])
@pytest.mark.parametrize("brake_ms", [0.01, 60, 150])
@pytest.mark.parametrize("first_ms", [15, 100])
def test_single_cards_that_vary_by_15_percent_are_not_doubted(
    make_bench, first_ms, brake_ms, eases
):
    build = Build(first_ms, 36, 40, brake_ms, spread=0.15, eases=eases)
    bench = make_bench(build, buzzer=None, light=None)
    for turn in range(16):
        assert bench.deal(1 + turn % 3).certain
        bench.wait(turn % 4 / 5)


def test_a_beam_that_dies_in_the_middle_of_a_job_that_the_lid_ends(bench):
    bench.ask("deal 20")
    bench.wait_until(lambda: bench.cards_on_table == 4, 5)
    bench.wait(0.03)
    bench.do("dead-beam", then_wait_s=0.4)
    bench.do("open", then_wait_s=1)
    job = bench.status.job
    assert (job.problem, job.ejected, job.certain) == ("lid_open", 4, False)
    assert bench.status.job.doubts == ["beam_silent"]


def test_a_stall_explains_a_silent_beam(bench):
    bench.ask("deal 20")
    bench.wait_until(lambda: bench.cards_on_table == 4, 5)
    bench.wait(0.06)
    bench.do("stall", then_wait_s=1)
    job = bench.status.job
    assert (job.problem, job.ejected, job.certain) == ("stall", 4, True)


def test_the_tray_s_last_card_vanishes_unseen(bench):
    bench.load(cards=4)
    bench.ask("deal 9")
    bench.wait_until(lambda: bench.cards_on_table == 2, 5)
    bench.do("dead-beam", then_wait_s=2)
    job = bench.status.job
    assert (job.problem, job.ejected, job.certain) == ("empty", 2, False)
    assert bench.status.job.doubts == ["last_card_unseen"]


def test_a_half_fed_card_that_a_dead_beam_lets_out_in_the_next_job(make_bench):
    bench = make_bench(STEADY._replace(first_ms=600, blocked_ms=250))
    bench.load(cards=1)
    bench.do("dead-beam")
    assert (bench.deal(2).certain, bench.cards_on_table) == (False, 0)
    job = bench.finish("resume")
    assert (job.problem, job.ejected, job.certain, bench.cards_on_table) == ("empty", 0, False, 1)

    bench.do("mend")
    bench.load(cards=5)
    bench.load(cards=0)
    assert bench.finish("resume").certain


def test_a_pulse_while_the_roller_reverses(make_bench):
    bench = make_bench(STEADY)
    bench.ask("deal 1")
    bench.wait_until(lambda: bench.sim.motion == "reverse", 5)
    bench.wait(0.005)
    bench.sim.block_beam(0.05)
    bench.wait_until_idle()
    assert bench.status.job.doubts == ["stray_pulse"]


def test_a_pulse_after_the_motor_was_cut_as_it_started(make_bench):
    bench = make_bench(STEADY)
    bench.ask("deal 1")
    bench.wait_until(lambda: bench.sim.motion == "forward", 5)
    bench.sim.move_lid(True)
    bench.wait(0.2)
    bench.sim.block_beam(0.09)
    bench.wait_until_idle()
    assert (bench.cards_on_table, bench.status.job.doubts) == (0, ["stray_pulse"])


@pytest.mark.parametrize("spin_up_ms", [0, 5, 110])
def test_a_dead_beam_behind_a_flywheel_however_soon_the_feed_starts(make_bench, spin_up_ms):
    bench = make_bench(STEADY, flywheel=flywheel_on("mosfet")._replace(spin_up_ms=spin_up_ms))
    bench.faults.cause("dead-beam")
    bench.ask("deal 5")
    bench.wait_until(lambda: bench.cards_on_table == 1, 5)
    bench.sim.move_lid(True)
    bench.wait_until_idle()
    assert (bench.status.job.ejected, bench.status.job.doubts) == (0, ["beam_silent"])


def test_a_flywheel_may_throw_a_card_after_the_shortest_feed(make_bench):
    bench = make_bench(QUICK, flywheel=flywheel_on("mosfet")._replace(spin_up_ms=0))
    bench.deal(1)
    job = bench.finish("jog 11")
    assert (job.ejected, job.certain, bench.cards_on_table) == (1, True, 2)


def test_a_pulse_of_a_card_s_length_hard_behind_a_card(make_bench):
    bench = make_bench(STEADY._replace(gap_ms=300))
    bench.deal(6)
    bench.ask("deal 3")
    bench.wait_until(lambda: bench.cards_on_table == 8, 5)
    bench.wait(0.03)
    bench.sim.block_beam(0.09)
    bench.wait_until_idle()
    assert bench.status.job.doubts == ["early_pulse"]


def test_the_very_first_pulse_if_it_is_longer_than_any_supported_card(make_bench):
    bench = make_bench(STEADY._replace(blocked_ms=200))
    bench.faults.cause("double")
    assert not bench.deal(1).certain


def test_the_very_first_pulse_if_it_is_far_shorter_than_any_supported_card(make_bench):
    bench = make_bench(STEADY._replace(first_ms=600), buzzer=None, light=None)
    bench.ask("deal 1")
    bench.wait(0.1)
    bench.sim.block_beam(0.018)
    bench.wait_until_idle()
    assert (bench.cards_on_table, bench.status.job.certain) == (0, False)
    assert bench.status.job.doubts == ["short_pulse"]


def test_touching_cards_on_a_roller_that_grips_again_by_itself(make_bench):
    bench = make_bench(STEADY)
    bench.do("worn")
    bench.deal(20)
    bench.do("mend")
    bench.faults.cause("double")
    job = bench.deal(3)
    assert (job.ejected, bench.cards_on_table, job.certain) == (3, 24, False)


@pytest.mark.parametrize("eases", [False, True])
def test_the_most_sluggish_roller_s_first_cards_are_not_doubted(make_bench, eases):
    assert make_bench(QUICK._replace(brake_ms=150, eases=eases)).deal(8).certain


def test_an_edge_that_came_too_late_to_be_judged(make_bench):
    bench = make_bench(STEADY._replace(blocked_ms=200))
    bench.ask("deal 2")
    bench.wait_until(lambda: bench.sim.cards.in_beam, 5)
    entered_at = bench.now
    bench.wait(0.1)
    for blocked, after_s in ((False, 0.001), (True, 0.002)):
        bench.firmware.machine.edge(Part.BEAM, blocked, entered_at + after_s, bench.now)
    bench.wait_until_idle()
    job = bench.status.job
    assert (job.ejected, job.certain) == (2, False)
    assert bench.status.job.doubts == ["edge_lost"]


@pytest.mark.parametrize(
    ("parts", "trouble", "doubts"),
    [
        ({}, "sim jam", ["card_in_beam", "jam"]),
        ({}, "stop", ["stopped"]),
        ({"hopper_sensor": None}, "sim empty", ["beam_silent", "no_feed"]),
        ({"exit_sensor": None}, "status", ["no_beam"]),
    ],
)
def test_trouble_is_named(make_bench, parts, trouble, doubts):
    bench = make_bench(STEADY._replace(gap_ms=250, brake_ms=5), **parts)
    bench.ask("deal 7")
    bench.wait_until(lambda: bench.cards_on_table == 2, 5)
    bench.ask(trouble)
    bench.wait_until_idle()
    assert (bench.status.job.certain, bench.status.job.doubts) == (False, doubts)


def test_every_doubt_has_words_and_a_place_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs/counting.md").read_text()
    assert [each for each in Doubt if each not in REASONS or f"`{each}`" not in manual] == []


def test_the_motor_is_off_before_a_count_is_judged(bench, mocker):
    counter = bench.firmware.machine._counter
    finish, pins_low = counter.finish, []
    mocker.patch.object(
        counter, "finish", lambda *args: pins_low.append(bench.motor_pins_low) or finish(*args)
    )
    bench.deal(3)
    assert pins_low == [True]


def test_each_card_of_a_long_job_meets_a_bounded_number_of_others(make_bench, mocker):
    bench = make_bench(STEADY)
    compared = mocker.spy(pace, "oddity")
    bench.ask("deal 110")
    bench.wait_until(lambda: bench.cards_on_table == 100, 60)
    bench.sim.cards.overlap_next(1.8)
    bench.wait_until_idle()
    assert bench.status.job.doubts == ["long_pulse"]
    assert max(len(call.args[1]) for call in compared.call_args_list) <= pace.MOST_KEPT
