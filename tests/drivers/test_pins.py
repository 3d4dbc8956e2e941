import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from gpiozero.pins.mock import MockFactory, MockPin, MockPWMPin

from launcher.drivers.pins import Output, PinsError, find_chip, open_factory


@pytest.fixture
def chips(monkeypatch):
    """Chip labels by number; None for one that may not be opened."""
    labels = {}

    def gpiochip_open(number):
        if labels[number] is None:
            raise LookupError
        return number

    lgpio = SimpleNamespace(
        error=LookupError,
        gpiochip_open=gpiochip_open,
        gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]],
    )
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setattr(os, "listdir", lambda _: ["null", *(f"gpiochip{n}" for n in labels)])
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    return labels


def test_the_header_s_chip_is_found_by_label_whatever_its_number(chips):
    chips.update({0: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"})
    folder = os.getcwd()
    assert find_chip() == (15, "pinctrl-rp1")
    assert os.getcwd() == folder


@pytest.mark.parametrize(("found", "remedy"), [({0: "other"}, "--sim"), ({97: None}, "usermod")])
def test_there_is_no_silent_fall_back(chips, found, remedy):
    chips.update(found)
    with pytest.raises(PinsError, match=remedy):
        open_factory()


@pytest.mark.parametrize("module", [None, SimpleNamespace()])
def test_a_missing_or_empty_lgpio_is_named(chips, monkeypatch, module):
    monkeypatch.setitem(sys.modules, "lgpio", module)
    with pytest.raises(PinsError, match="apt install python3-lgpio"):
        open_factory()


@pytest.mark.parametrize(
    ("name", "reason"), [("pigpio", "network"), ("PiGPIO", "network"), ("native", "/sys")]
)
def test_a_factory_that_cannot_work_in_the_service_is_refused(monkeypatch, name, reason):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", name)
    with pytest.raises(PinsError, match=f"{reason}.*Unset it"):
        open_factory()


def test_gpiozero_chooses_any_other_factory_by_its_name(monkeypatch):
    monkeypatch.setattr("gpiozero.Device.pin_factory", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "nonsense")
    with pytest.raises(PinsError, match="Unable to find pin factory"):
        open_factory()
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    assert isinstance(open_factory(), MockFactory)


@pytest.mark.parametrize(
    ("named", "pin_class"),
    [(None, MockPin), ("mockpwmpin", MockPWMPin), ("MockPWMPin", MockPWMPin)],
)
def test_mock_pins_are_of_the_class_that_gpiozero_would_choose(monkeypatch, named, pin_class):
    monkeypatch.setattr("gpiozero.Device.pin_factory", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "Mock")
    monkeypatch.delenv("GPIOZERO_MOCK_PIN_CLASS", raising=False)
    if named:
        monkeypatch.setenv("GPIOZERO_MOCK_PIN_CLASS", named)
    assert open_factory().pin_class is MockFactory().pin_class is pin_class


def test_a_factory_that_another_package_brings_is_found(tmp_path):
    (tmp_path / "relays-1.0.dist-info").mkdir()
    (tmp_path / "relays-1.0.dist-info/entry_points.txt").write_text(
        "[gpiozero_pin_factories]\nrelays = relays:Relays\n"
    )
    (tmp_path / "relays.py").write_text(
        "from gpiozero.pins.mock import MockFactory\nclass Relays(MockFactory): pass"
    )
    # Only in a new process is it we who import gpiozero first.
    script = "from launcher.drivers.pins import open_factory; print(type(open_factory()).__name__)"
    env = os.environ | {"PYTHONPATH": str(tmp_path), "GPIOZERO_PIN_FACTORY": "relays"}
    run = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True)
    assert run.stdout == "Relays\n", run.stderr


def test_a_bug_in_a_pin_is_not_taken_for_a_lack_of_pwm():
    class BuggyPin(MockPin):
        def _set_frequency(self, hertz):
            self.misspelt(hertz)

    assert not Output(MockFactory(pin_class=MockPin), 12).pulse_at(1000)
    with pytest.raises(AttributeError, match="misspelt"):
        Output(MockFactory(pin_class=BuggyPin), 12).pulse_at(1000)
