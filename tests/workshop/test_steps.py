"""The steps and the settings form over HTTP: bad input, two owners, and a phone that sleeps."""

import pytest
from playwright.sync_api import expect

from launcher.settings.read import load
from tests.support.firmware import until


def prompt_of(appliance):
    return until(lambda: appliance.get("steps")["prompt"])


def answer_until(appliance, words):
    while words not in (prompt := prompt_of(appliance))["text"]:
        appliance.post("steps/answer", id=prompt["id"], value=prompt["default"])
    return prompt


def is_locked(appliance):
    return any(each.code == "locked" for each in appliance.launcher.status().problems)


def test_a_sleeping_phone_leaves_nothing_armed_or_locked_and_can_go_on(appliance):
    launcher = appliance.launcher
    appliance.post("steps", task="parts")
    prompt = answer_until(appliance, "Turn it")
    assert is_locked(appliance)
    appliance.post("steps/answer", id=prompt["id"], value=True)
    until(lambda: appliance.get("steps") and launcher.status().state == "armed")

    until(lambda: launcher.status().state == "ready" and not is_locked(appliance))
    assert launcher.status().due == ()
    assert launcher.request("sim")["sim"]["thrown"] == 0

    assert prompt_of(appliance)["text"] == "Try it again?"
    until(lambda: appliance.get("steps") and is_locked(appliance))
    assert appliance.post("steps", task="first")["code"] == "busy"
    assert appliance.post("steps/end") == {"task": None}
    assert not is_locked(appliance)


def test_a_provisional_owner_turns_no_motor_without_consent(blank_appliance):
    pi = blank_appliance
    pi.owner = pi.call("POST", "pair/claim", {})[1]["token"]
    pi.post("steps", task="first")
    prompt = answer_until(pi, "suspense")
    for typed, wrong in [("soon", "is not a number"), ("9000", "from 0 to 3000"), ([], "allowed")]:
        pi.post("steps/answer", id=prompt["id"], value=typed)
        assert pi.post("steps/answer", id=prompt["id"], value=1)["code"] == "changed"
        prompt = prompt_of(pi)
        assert wrong in prompt["error"]
    pi.post("steps/answer", id=prompt["id"], value="1000")
    pi.post("steps/answer", id=prompt_of(pi)["id"], value=False)  # a slip of the thumb
    prompt = prompt_of(pi)
    pi.post("steps/back", id=prompt["id"])
    assert pi.post("steps/back", id=prompt["id"])["code"] == "changed"
    assert "battery is flat" in prompt_of(pi)["text"]
    pi.post("steps/answer", id=answer_until(pi, "wired like")["id"], value=True)
    until(lambda: pi.get("steps")["ended"] == "done")
    settings = load(str(pi.keeper.places.settings))
    assert (settings.play.suspense_ms, settings.power.off_when_flat) == (1000, True)

    pi.post("steps", task="calibrate")
    waiting = until(lambda: pi.get("steps")["consent"])
    pi.call("POST", f"pair/requests/{waiting}/cancel", {})
    pi.post("steps/answer", id=answer_until(pi, "not tapped")["id"], value=False)
    until(lambda: pi.get("steps")["ended"] == "failed")
    assert list(pi.launcher.history()) == []


def test_calibrating_is_not_held_up_by_the_pause_that_a_rhythm_needed(appliance):
    appliance.launcher.lock(60)
    appliance.post("steps", task="calibrate")
    appliance.post("steps/answer", id=answer_until(appliance, "Start?")["id"], value=True)
    until(lambda: appliance.get("steps") and appliance.launcher.status().state == "armed")
    appliance.post("steps/end")
    assert appliance.launcher.status().due == ()
    until(lambda: appliance.launcher.status().state == "ready")
    assert [(job.result, job.ejected) for job in appliance.launcher.history()] == [("stopped", 0)]


def test_steps_do_not_overwrite_what_another_owner_saved_meanwhile(appliance):
    appliance.post("steps", task="first")
    appliance.post("steps/answer", id=prompt_of(appliance)["id"], value=False)
    prompt = answer_until(appliance, "second, small button")
    appliance.post("steps/answer", id=prompt["id"], value=True)
    version = appliance.get("settings")["version"]
    appliance.post("settings", version=version, changes={"play.hand": "5"})
    appliance.post("steps/answer", id=answer_until(appliance, "wired like")["id"], value=True)
    until(lambda: appliance.get("steps")["ended"] == "failed")
    settings = load(str(appliance.keeper.places.settings))
    assert (settings.play.hand, settings.deal_button) == (5, None)


def test_the_form_puts_each_mistake_at_its_field_and_keeps_the_comments(appliance):
    path = appliance.keeper.places.settings
    before, version = path.read_text(), appliance.get("settings")["version"]
    for name, value, words in [
        ("play.hand", "0", "from 1 to 112"),
        ("play.hand", "seven", "not a number"),
        ("play.hand", None, "from 1 to 112"),
        ("motor.speed", "nan", "not allowed"),
        ("motor.in1", "4", "pulled high while the Pi boots"),
        ("lid.pin", "17", "already used"),
        ("power.off_when_flat", True, "needs a battery monitor"),
        ("motor.driver", "l298n", "no such setting"),
    ]:
        changes = {"feed.draw_back": False, name: value}
        refusal = appliance.post("settings", version=version, changes=changes)
        assert (refusal["field"], words in refusal["message"]) == (name, True), refusal
    assert path.read_text() == before

    appliance.post("settings", version=version, changes={"feed.last_card_speed": " 0,8 "})
    assert path.read_text().startswith(before) and load(str(path)).feed.last_card_speed == 0.8
    late = appliance.post("settings", version=version, changes={"play.hand": 9})
    assert late["code"] == "changed"
    version = appliance.get("settings")["version"]
    appliance.post("settings", version=version, changes={"feed.last_card_speed": ""})
    assert load(str(path)).feed.last_card_speed is None


def test_a_second_save_may_follow_the_first_at_once(owner, appliance):
    def read_slowly(route):
        if route.request.method == "GET":
            owner.page.wait_for_timeout(1000)
        route.continue_()

    owner.open("All settings")
    owner.tap("The game")
    owner.page.route("**/api/workshop/settings", read_slowly)
    for cards in (5, 6):
        owner.page.locator('[name="play.hand"]').fill(str(cards))
        owner.tap("Save")
        expect(owner.button("Save")).to_be_disabled()
        assert load(str(appliance.keeper.places.settings)).play.hand == cards
    owner.page.unroute_all(behavior="wait")


@pytest.mark.real_time
def test_the_form_in_a_browser(owner):
    owner.open("All settings")
    owner.tap("The game")
    hand = owner.page.locator('[name="play.hand"]')
    hand.fill("200")
    hand.press("Enter")
    owner.sees("Use a whole number from 1 to 112.")
    assert owner.flaws() == []
    hand.fill("5")
    owner.tap("Motor")
    owner.page.get_by_label("motor.speed").fill("0.9")
    expect(hand).to_be_visible()
    owner.tap("Save")
    owner.consent()
    owner.sees("Saved.")
    settings = load(str(owner.appliance.keeper.places.settings))
    assert (settings.play.hand, settings.motor.speed, owner.errors) == (5, 0.9, [])

    owner.tap("Button")
    owner.page.get_by_label("button.pin").fill("5")
    owner.tap("Save")
    owner.consent()
    expect(owner.banner("news")).to_contain_text("button")
