import re
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from launcher.protocol.codes import Caution, Code, Problem, Source
from tests.support.bench import Bench, always, odds_of

MANUAL = Path(__file__).parents[2] / "docs/protocol.md"


def test_hello_gives_versions_and_turns_watch_off(bench):
    bench.ask("watch")
    assert bench.status.watching
    hello = bench.ask("  HeLLo   ID=x7 ")
    assert (hello.id, hello.protocol, hello.boot) == ("x7", 1, bench.status.boot)
    assert {"count", "battery"} <= set(hello.features)
    assert not bench.status.watching


def test_a_job_knows_its_source(bench):
    assert bench.connect(Source.SERIAL).ask("deal 1").job.source == "serial"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("fire", "unknown_command"),
        ("=3", "syntax"),
        ("press\x00", "syntax"),
        ("press\x1b[A", "syntax"),
        *[(f"deal {n}", "bad_argument") for n in ("", "0", "113", "-1", "+1", "1.0", "1_0", "٣")],
        ("deal 1 2", "bad_argument"),
        ("deal value=1", "bad_argument"),
        ("deal 1 on=now", "bad_argument"),
        ("press 21", "bad_argument"),
        ("press key=a 2", "bad_argument"),
        ("press key=a KEY=b", "bad_argument"),
        ("press key=", "bad_argument"),
        ("press key=a/b", "bad_argument"),
        ("press key=" + "k" * 65, "bad_argument"),
        ("press speed=2", "bad_argument"),
        ("status now", "bad_argument"),
        ("job", "bad_argument"),
        ("job no=1 key=a", "bad_argument"),
        ("job no=" + "9" * 30, "bad_argument"),
        ("history limit=101", "bad_argument"),
        ("lock for=0", "bad_argument"),
        ("jog 1001", "bad_argument"),
        ("sim open ms=3", "bad_argument"),
        ("job no=7", "not_found"),
        ("job no=0", "not_found"),
        ("job key=a", "not_found"),
        ("odds wild", "not_found"),
        ("trace no=1", "not_found"),
    ],
)
def test_a_bad_request_is_named_and_moves_nothing(bench, line, code):
    reply = bench.ask(f"{line} id=7")
    bench.wait(2)
    assert (reply.type, reply.code, reply.id) == ("error", code, "7")
    assert reply.message
    assert (bench.status.job, bench.status.state) == (None, "ready")


def test_a_line_may_have_256_bytes_and_no_more(bench):
    assert bench.ask("deal 1".ljust(257)).code == "too_long"
    assert bench.ask(b"deal 1 \xff\n").code == "syntax"
    assert bench.ask("deal 1".ljust(256)).type == "ok"


@settings(max_examples=60)
@given(st.lists(st.binary(max_size=300), max_size=30))
def test_noise_gets_errors_and_moves_nothing(chunks):
    with Bench() as bench:
        # Hypothesis mixes in the literals of whatever is imported, and some are real requests.
        noise = b"".join(chunks).lower()
        assume(not any(verb.encode() in noise for verb in bench.commands._table))
        for chunk in chunks:
            bench.app.send(chunk)
        assert {reply.type for reply in bench.app.replies} <= {"error"}
        assert bench.ask(b"\x15status\n").job is None


def test_events_follow_the_reply_and_are_numbered_without_gaps(make_bench):
    bench = make_bench(odds=always(2))
    bench.ask("watch")
    bystander = bench.connect()
    bench.app.send("press key=a")
    bench.wait(5)
    _, *messages = bench.app.messages
    names = [message.event or message.type for message in messages]
    assert names == ["ok", "status", "started", "card", "card", "done", "status"]
    assert [message.ejected for message in messages[3:5]] == [1, 2]
    last = bench.status.seq
    assert [event.seq for event in bench.app.events] == list(range(last - 5, last + 1))
    assert bystander.messages == []


def test_a_status_event_tells_of_each_change_and_of_nothing_else(bench):
    bench.ask("watch")
    bench.do("open", then_wait_s=30)
    bench.ask("odds gentle")
    bench.ask("odds gentle")
    opened, chosen = bench.app.events
    assert (opened.state, opened.problem.code, chosen.odds) == ("halted", "lid_open", "gentle")


def test_replies_keep_their_order_behind_one_that_waits_for_the_disk(bench):
    bench.disk.takes_s = 0.5
    bench.app.send(b"deal 1 key=a id=1\nstatus id=2\ndeal 1 id=3\n")
    assert bench.app.replies == []
    bench.wait(0.6)
    assert [(r.id, r.code) for r in bench.app.replies] == [("1", None), ("2", None), ("3", "busy")]


class TestAReaderThatFallsBehind:
    def test_it_loses_whole_lines_past_64_kib_and_its_watch(self, bench):
        app = bench.connect()
        app.ask("watch")
        app.reading = False
        app.send(b"status\n" * 2000)
        assert 60_000 < len(app.connection.unsent) <= 64 * 1024
        app.send("deal 2")  # Input is always read.
        bench.wait(3)
        assert bench.cards_on_table == 2
        app.reading = True
        assert not app.ask("status").watching

    def test_replies_that_wait_for_the_disk_are_bounded_too(self, bench):
        bench.disk.takes_s = 0.9
        bench.app.send(b"deal 1 key=a\n" * 5000)
        bench.wait(5)
        assert len(bench.app.replies) <= 512
        assert bench.cards_on_table == 1


def test_history_comes_in_pages_oldest_first(make_bench):
    bench = make_bench(odds=odds_of(*[[1]] * 60, [0, 1]), buzzer=None, light=None)
    for _ in range(25):
        bench.press()
    bench.ask("deal 9")
    page = bench.ask("history")
    assert ([job.no for job in page.jobs], page.more) == (list(range(1, 21)), True)
    page = bench.ask("history after=20 limit=6")
    assert (page.jobs[-1].result, len(page.jobs), page.more) == ("running", 6, False)


def test_stats_count_for_life(make_bench):
    bench = make_bench(odds=odds_of([1], [0, 0, 1]))
    bench.press(3)
    bench.load(cards=1)
    bench.deal(2)
    bench.wait(1)
    bench.restart()
    stats = bench.ask("stats")
    assert (stats.jobs, stats.cards, stats.presses) == (2, 3, 3)
    assert (vars(stats.faults), stats.draws.test) == ({"empty": 1}, [2, 0, 1])
    assert stats.shares == [0.5, 0, 0.5]


def test_sensors_show_each_part(make_bench):
    bench = make_bench(hopper_sensor=None)
    bench.ask("lock")
    bench.push_button()
    bench.do("block ms=1000")
    seen = bench.ask("sensors")
    assert (seen.pushes, seen.button, seen.beam_blocked, seen.lid_open) == (1, False, True, False)
    assert (seen.hopper_empty, seen.driver_fault, seen.amps) == (None, False, 0)


def test_the_manual_names_every_command_and_code(bench):
    manual = MANUAL.read_text()
    verbs = [command.verb for command in bench.ask("help").commands]
    for word in (*verbs, *Code, *Problem, *Caution):
        assert re.search(f"`{word}[ `]", manual), word
