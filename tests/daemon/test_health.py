"""What is kept to answer "why does it keep jamming?", and the jog that waits for a push."""

import shutil
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[1] / "fixtures"


def jam(bench):
    bench.do("jam")
    job = bench.deal(2)
    bench.do("pull")
    bench.ask("stop")
    return job.no


def test_a_job_has_a_time_only_when_the_time_is_known(bench):
    bench.deal(1)
    bench.unix_time = 1_800_000_000
    bench.wait(1)
    bench.deal(1)
    bench.wait(1)
    bench.restart()
    assert [job.at for job in bench.ask("history").jobs] == [None, 1_800_000_000]


def test_a_warning_that_comes_and_goes_is_logged_once_a_minute(bench):
    bench.disk.takes_s = 1.5
    for lines in (1, 2):
        for _ in range(3):
            bench.deal(1)
            bench.wait_until(lambda: "storage" in bench.status.warnings, 5)
            bench.wait_until(lambda: "storage" not in bench.status.warnings, 10)
        assert sum(line.startswith("storage:") for line in bench.log) == lines
        bench.wait(60)


def test_a_warning_that_comes_back_at_once_and_stays_is_logged_again(bench):
    for takes_s, lines in ((1.5, 1), (600, 2)):
        bench.disk.takes_s = takes_s
        bench.deal(1)
        bench.wait(50)
        assert sum(line.startswith("storage:") for line in bench.log) == lines
    bench.wait(120)
    assert sum(line.startswith("storage:") for line in bench.log) == 2


def test_a_job_says_how_long_its_cards_took(bench):
    assert bench.deal(9).card_ms == pytest.approx(bench.sim.build.blocked_ms, rel=0.2)
    assert bench.finish("jog 1").card_ms is None


def test_the_traces_of_the_last_five_faults_outlast_a_switch_off(bench):
    jams = []
    for _ in range(7):
        jams.append(jam(bench))
        before = bench.ask(f"trace no={jams[-1]}").trace
        bench.deal(1)
        bench.restart()
    assert bench.ask("trace").kept == jams[-5:]
    assert bench.ask("trace").trace == before


def test_a_damaged_trace_costs_only_itself(bench):
    jams = [jam(bench), jam(bench)]
    Path(bench.state_dir, "fault-1.json").write_text("{")
    bench.restart()
    assert bench.ask("trace").kept == jams[1:]


def test_format_1_of_a_saved_trace_opens_whole(bench):
    shutil.copy(FIXTURES / "saved-fault/v1.json", Path(bench.state_dir, "fault-3.json"))
    bench.restart()
    trace = bench.ask("trace").trace
    assert (trace.job.problem, trace.events[0]) == ("jam", [0, "motor", "forward", 0.8])


def test_format_3_of_the_journal_opens_whole(bench):
    bench.pull_plug()
    for name in ("sqlite3", "sqlite3-mark"):
        shutil.copy(FIXTURES / f"journal/v3.{name}", Path(bench.state_dir, f"journal.{name}"))
    bench.boot()
    short, pulled, rest, lapsed = bench.ask("history").jobs
    assert (short.at, short.hand, short.hands, short.problem) == (1_800_000_000, 1, 2, "jam")
    assert (pulled.pulled, rest.ejected, rest.card_ms > 0, lapsed.lapsed) == (1, 2, True, True)
    assert (bench.ask("resume key=nothing").replay, list(bench.log)) == (True, [])


def test_an_armed_jog_turns_only_on_a_push_and_does_not_outlast_a_restart(bench):
    bench.ask("jog 300 on=button for=60")
    bench.wait(30)
    assert (bench.status.state, bench.status.due, bench.motions_since(0)) == ("armed", [], [])
    bench.tap_button()
    bench.push_button()
    bench.wait(2)
    assert [(job.kind, job.result) for job in bench.ask("history").jobs] == [("jog", "complete")]
    assert bench.motions_since(0)[0] == "forward"
    assert bench.ask("jog on=button for=60").type == "ok"
    bench.restart()
    assert bench.status.state == "ready"
