"""What `launcher run` loads. On a Pi Zero every module costs time and memory."""

import re

import pytest

UNWANTED = [
    *(f"launcher.{package}" for package in ("games", "tools", "sim", "table", "client")),
    *("rich", "aiohttp", "asyncio", "hashlib", "secrets", "ssl", "logging", "difflib"),
]


def imported_by(pi):
    return set(re.findall(r"^import time:.*\| +(\S+)$", pi.stderr, re.MULTILINE))


def test_the_firmware_imports_nothing_that_it_can_do_without(unstarted_pi):
    pi = unstarted_pi
    pi.env["PYTHONPROFILEIMPORTTIME"] = "1"
    pi.start()
    for request in ("stats", "history", "deal 1 key=a", "trace", "nonsense"):
        pi.ask(request)
    assert "launcher.daemon.firmware" in imported_by(pi)
    assert imported_by(pi).isdisjoint(UNWANTED)


@pytest.mark.real_time
def test_on_a_pi_s_own_pins_no_plug_in_is_searched_for(make_lgpio_pi, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    pi = make_lgpio_pi()
    assert pi.ask("status")["type"] == "ok"
    assert {"gpiozero", "lgpio"} <= imported_by(pi)
    assert imported_by(pi).isdisjoint([*UNWANTED, "importlib.metadata", "email", "zipfile"])
