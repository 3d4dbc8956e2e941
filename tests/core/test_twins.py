"""Why no firmware can rule out a wrong and certain count: it has a healthy twin.

Each test plays one job on two launchers. The pins show the same, edge for edge, and the cards on
the table differ. Whatever doubts the one must doubt the other, which has nothing wrong with it.
"""

import pytest

from launcher.sim.builds import Build

STEADY = Build(first_ms=200, blocked_ms=90, gap_ms=70, brake_ms=60)


@pytest.fixture
def launcher(make_bench):
    return lambda build=STEADY: make_bench(build, buzzer=None, light=None)


def assert_twins(healthy, troubled, *, more_cards):
    for bench in (healthy, troubled):
        bench.wait_until_idle()
    one, other = (bench.ask("trace").trace for bench in (healthy, troubled))
    assert one.events == other.events
    assert (one.job.certain, one.job.ejected) == (True, other.job.ejected)
    assert troubled.cards_on_table - healthy.cards_on_table == more_cards


@pytest.mark.parametrize("length", [1.01, 1.15])
def test_cards_that_nearly_cover_each_other_are_one_slightly_slow_card(launcher, length):
    healthy, troubled = launcher(), launcher()
    for bench in (healthy, troubled):
        bench.deal(20)
    healthy.sim.cards._length *= length
    troubled.sim.cards.overlap_next(length)
    for bench in (healthy, troubled):
        bench.ask("deal 3")
    assert_twins(healthy, troubled, more_cards=1)


def test_a_new_launcher_s_first_pair_is_a_slower_launcher_s_card(launcher):
    healthy, troubled = launcher(STEADY._replace(blocked_ms=180)), launcher()
    troubled.sim.cards.overlap_next(2)
    for bench in (healthy, troubled):
        bench.ask("deal 1")
    assert_twins(healthy, troubled, more_cards=1)


def test_a_pair_on_a_brisk_roller_is_one_card_on_a_sluggish_roller(launcher):
    quick = Build(first_ms=15, blocked_ms=30, gap_ms=300, brake_ms=150)
    healthy, troubled = launcher(quick), launcher(quick._replace(brake_ms=0.001))
    healthy.ask("deal 1")
    healthy.wait_until_idle()
    came_ms, left_ms = (ms for ms, what, *_ in healthy.ask("trace").trace.events if what == "beam")
    troubled.sim.cards.overlap_next((left_ms - came_ms) / quick.blocked_ms)
    troubled.ask("deal 1")
    assert_twins(healthy, troubled, more_cards=1)


def test_a_beam_that_dies_late_in_the_last_card_is_a_slightly_quick_card(launcher):
    healthy, troubled = launcher(STEADY._replace(brake_ms=1)), launcher(STEADY._replace(brake_ms=1))
    for bench in (healthy, troubled):
        bench.deal(20)
    healthy.sim.cards._length -= 0.01
    for bench in (healthy, troubled):
        bench.ask("deal 1")
        bench.wait_until(lambda bench=bench: bench.sim.cards.in_beam, 5)
    troubled.wait(0.08)
    troubled.faults.cause("dead-beam")
    assert_twins(healthy, troubled, more_cards=-1)


def test_a_flicker_in_a_new_launcher_is_a_quicker_launcher_s_card(launcher):
    healthy = launcher(STEADY._replace(first_ms=100, blocked_ms=35))
    troubled = launcher(STEADY._replace(first_ms=500))
    for bench in (healthy, troubled):
        bench.ask("deal 1")
    troubled.wait(0.1)
    troubled.sim.block_beam(0.035)
    assert_twins(healthy, troubled, more_cards=-1)
