"""An owner makes their own odds."""

import pytest
from playwright.sync_api import expect

from tests.keeper.rig import SETTINGS
from tests.table.table import eventually
from tests.workshop.appliance import Appliance

OWN = f"""{SETTINGS}
[odds]
profile = "house"  # since Christmas

# Grandma's
[odds.profiles.house]
weights = [50, 20, 30]  # never more than two

# For the deal button
[play]
hand = 5
"""


@pytest.fixture(scope="module")
def with_own_odds():
    with Appliance(OWN) as running:
        yield running


def figure(phone, name):
    return expect(phone.page.locator(f'[data-figure="{name}"]'))


def test_odds_are_made_with_the_slider_and_the_bars_and_then_played(owner, appliance):
    owner.open("Odds")
    figure(owner, "blanks").to_have_text("60%")
    figure(owner, "length").to_contain_text("rounds of")
    owner.page.get_by_label("From gentle to wild").press("Home")
    figure(owner, "hit4").to_have_text("16 cards")
    flaws = owner.flaws("odds-slider")

    owner.tap("Bars")
    owner.page.get_by_label("Press 1").press("End")
    owner.page.get_by_label("4 cards").press("Home")
    figure(owner, "blanks").to_have_text("0%")
    figure(owner, "hit4").to_have_text("12 cards")
    name = owner.page.get_by_label("A name for these odds")
    name.fill("Gentle")
    owner.tap("Save and use")
    expect(owner.page.locator(".field-error")).to_contain_text("Built-in odds have that name")
    flaws += owner.flaws("odds-bars")
    name.fill("Our Sunday")
    owner.tap("Save and use")
    owner.sees("The launcher plays with: our-sunday")
    assert 1 <= appliance.launcher.press().ejected <= 3

    owner.tap("Mayhem", "Play with these")
    owner.sees("The launcher plays with: Mayhem")
    owner.tap("our-sunday", "Delete these odds", "Delete")
    expect(owner.button("our-sunday")).to_have_count(0)
    eventually(lambda: "our-sunday" not in appliance.launcher.odds().profiles)
    assert not flaws


def test_odds_that_are_tapped_while_others_are_being_saved_stay_chosen(owner):
    def tap_meanwhile(route):
        owner.tap("Mayhem")
        route.continue_()

    owner.open("Odds")
    figure(owner, "blanks").to_have_text("60%")
    owner.page.get_by_label("From gentle to wild").press("Home")
    owner.page.get_by_label("A name for these odds").fill("Our Sunday")
    owner.page.route("**/api/workshop/odds", tap_meanwhile, times=1)
    owner.tap("Save and use")
    owner.sees("Your odds are saved.")
    expect(owner.button("Mayhem")).to_have_attribute("aria-pressed", "true")


def test_a_pasted_tally_is_read_or_its_slip_is_named(owner):
    owner.open("Odds")
    owner.tap("Tally")
    tally = owner.page.locator("textarea")
    tally.fill("0\n5\nx\n0\n3")
    owner.tap("Read the tally")
    expect(owner.page.locator(".field-error")).to_contain_text("Line 3 has 'x'")
    tally.fill("0 0 5 0 3 0 0 2")
    owner.tap("Read the tally")
    owner.sees("The tally has 8 presses, and 3 gave cards.")
    figure(owner, "blanks").to_have_text("63%")

    tally.fill("Tries,Cards\n3,5\n1,2\n4,7\n2,1")
    owner.tap("Read the tally")
    owner.sees("may say how many presses each launch took. Correct the tally, or say here")
    owner.page.get_by_label("Column with the cards").fill("2")
    owner.page.get_by_label("If each line is a launch").fill("1")
    assert not owner.flaws("odds-tally")
    owner.tap("Read the tally")
    owner.sees("The tally has 10 presses, and 4 gave cards.")


@pytest.mark.parametrize(("wild", "name"), [(0, "gentle"), (50, "extreme"), (100, "mayhem")])
def test_the_slider_passes_through_the_built_in_odds(with_own_odds, wild, name):
    slid, built_in = (
        with_own_odds.post("odds/figures", **r) for r in ({"wild": wild}, {"profile": name})
    )
    assert slid["shares"] == pytest.approx(built_in["shares"])
    assert slid["longest_blank_run"] == built_in["longest_blank_run"]


def test_saving_keeps_the_makers_comments_and_no_other_owners_change_is_lost(with_own_odds):
    appliance = with_own_odds
    version = appliance.get("odds")["version"]
    appliance.post("odds", version=version, name="new", recipe={"wild": 30})
    text = appliance.keeper.places.settings.read_text()
    assert {*OWN.splitlines()} - {*text.splitlines()} == {'profile = "house"  # since Christmas'}
    assert "# For the deal button\n[play]" in text and "# since Christmas" in text
    assert appliance.post("odds", version=version, name="new")["code"] == "changed"
    assert appliance.get("odds")["own"] == ["house", "new"]

    appliance.post("odds", version=appliance.get("odds")["version"], name="new")
    text = appliance.keeper.places.settings.read_text()
    assert "new" not in text and "# For the deal button\n[play]" in text and "# Grandma's" in text


def test_odds_that_were_pasted_at_the_end_of_the_file_can_be_deleted():
    pasted = '[odds]\nprofile = "a"\n[play]\nhand = 3\n[odds.profiles.A]\nweights = [1, 1]\n'
    with Appliance(SETTINGS + pasted) as appliance:
        appliance.post("odds", version=appliance.get("odds")["version"], name="a")
        assert (appliance.get("odds")["own"], appliance.launcher.odds().name) == ([], "extreme")
        assert appliance.keeper.places.settings.read_text().startswith("# Ours")


@pytest.mark.parametrize(
    ("name", "recipe", "field"),
    [
        ("", {"wild": 1}, "name"),
        ('a"]\n[motor', {"wild": 1}, "name"),
        ("fine", {"bars": {"chances": [50, 0], "sizes": [1]}}, "chances"),
        ("fine", {"bars": {"chances": [], "sizes": [1]}}, "chances"),
        ("fine", {"bars": {"chances": [50], "sizes": [0, 0]}}, "sizes"),
        ("fine", {"tally": ""}, "tally"),
        ("fine", {"tally": "1,2\n3,4", "presses": 1}, "column"),
    ],
)
def test_bad_odds_name_their_field_and_change_nothing(with_own_odds, name, recipe, field):
    before = with_own_odds.get("odds")
    refusal = with_own_odds.post("odds", version=before["version"], name=name, recipe=recipe)
    assert (refusal["field"], with_own_odds.get("odds")) == (field, before)


def test_a_tallys_slip_is_named_in_the_phones_language(with_own_odds):
    words = "POST", "workshop/odds/figures", {"tally": "0\n5\nx\n0"}, with_own_odds.owner
    _, refusal = with_own_odds.call(*words, **{"Accept-Language": "de"})
    assert refusal["message"].startswith("Zeile 3 enthält 'x', und das ist keine Kartenzahl. Füg")
