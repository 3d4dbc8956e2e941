"""Choosing a gpiozero pin factory, and thin wrappers for its pins.

We use its pins and not gpiozero's devices, because a device lets go of its pin when it is closed
or collected, and a motor's pins must stay low.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
from typing import Any


@contextmanager
def _plug_in_search_deferred() -> Iterator[None]:
    """Keeps gpiozero from importing importlib.metadata until it looks a plug-in up by name.

    That import loads dozens of modules, and our own factory is no plug-in. From 2.0.1, gpiozero
    tries the backport `importlib_metadata` first, so a stand-in has that name while it loads.
    """

    def entry_points(**selection: str) -> Any:
        return import_module("importlib.metadata").entry_points(**selection)

    stand_in = ModuleType("importlib_metadata")
    vars(stand_in).update(entry_points=entry_points)
    sys.modules.setdefault(stand_in.__name__, stand_in)
    try:
        yield
    finally:
        if sys.modules[stand_in.__name__] is stand_in:
            del sys.modules[stand_in.__name__]


with _plug_in_search_deferred():
    from gpiozero import Device, PinPWMUnsupported
    from gpiozero import Factory as Factory

Clock = Callable[[], float]

_PLAUSIBLE_AGE_S = 10.0
_PREEMPTED_S = 0.0002
_UNFIT_FACTORIES = {
    "pigpio": "it reaches the pins over the network, which the service may not use, and its "
    "daemon would keep the motor running after the firmware had died",
    "native": "it watches inputs through /sys, which the service may not write, and it has no PWM",
}


class PinsError(Exception):
    """The message gives the cause and the remedy."""


def open_factory() -> Factory:
    """Our own factory on lgpio, unless GPIOZERO_PIN_FACTORY names another. No fall-back."""
    name = os.environ.get("GPIOZERO_PIN_FACTORY", "").lower()
    if name in ("", "lgpio"):
        from launcher.drivers.header import HeaderFactory  # Only Linux can import it.

        return HeaderFactory()
    reason = _UNFIT_FACTORIES.get(name)
    if reason is None:
        try:
            if name == "mock" and Device.pin_factory is None:
                Device.pin_factory = _mock_factory()
            Device.ensure_pin_factory()
            return Device.pin_factory
        except Exception as error:  # Each pin library has exceptions of its own.
            reason = str(error)
    raise PinsError(f"GPIOZERO_PIN_FACTORY={name} cannot be used: {reason}. Unset it to use lgpio.")


def _mock_factory() -> Factory:
    """Opened with no search for plug-ins, so that a start on mock pins is timed as a Pi's is."""
    with _plug_in_search_deferred():
        from gpiozero.pins import mock

    has_pwm = os.environ.get("GPIOZERO_MOCK_PIN_CLASS", "").lower() == "mockpwmpin"
    # Given None, gpiozero reads that variable itself.
    return mock.MockFactory(pin_class=mock.MockPWMPin if has_pwm else None)


def find_chip() -> tuple[int, str]:
    """The number and the label of the header's chip."""
    from launcher.drivers.header import HeaderFactory

    header = HeaderFactory()
    return header.chip, header.label


@contextmanager
def explained(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Each pin library has exceptions of its own.
        raise PinsError(
            f"{what}: {error}. If the service holds the pins, stop it with "
            "`sudo systemctl stop card-launcher`; otherwise run `launcher doctor`."
        ) from error


class Output:
    """Starts low."""

    def __init__(self, factory: Factory, number: int) -> None:
        with explained(f"Cannot claim GPIO{number}"):
            self._pin = factory.pin(number)
            self._pin.output_with_state(False)
        self._hertz: int | None = None

    def write(self, value: float) -> None:
        self._pin.state = value if self._hertz else bool(value)

    def pulse_at(self, hertz: int | None) -> bool:
        """Say whether the pin can. A new rate needs a new `write`; None leaves the pin low."""
        if hertz != self._hertz:
            try:
                self._pin.frequency = hertz
            except PinPWMUnsupported:
                return False
            self._hertz = hertz
        if hertz is None:
            self.write(0)
        return True


class Switch:
    """An input. `on_edge(active, at)` runs on the thread that waits for edges."""

    def __init__(
        self, factory: Factory, number: int, clock: Clock, *, active_high: bool, pull: str = "up"
    ) -> None:
        self._factory = factory
        self._number = number
        self._clock = clock
        self._active_high = active_high
        with explained(f"Cannot claim GPIO{number}"):
            self._pin = factory.pin(number)
            self._pin.input_with_pull(pull)

    def read(self) -> bool:
        return bool(self._pin.state) == self._active_high

    def listen(
        self, on_edge: Callable[[bool, float], None], on_error: Callable[[Exception], None]
    ) -> None:
        self._on_edge, self._on_error = on_edge, on_error
        with explained(f"Cannot watch GPIO{self._number}"):
            # No debouncing here: it would delay every edge and swallow short pulses.
            self._pin.when_changed = self._changed  # gpiozero holds it by a weak reference.

    def close(self) -> None:
        self._pin.when_changed = None

    def _changed(self, ticks: float, state: int) -> None:
        try:
            self._on_edge(bool(state) == self._active_high, self._stamp(ticks))
        except Exception as error:  # One that escaped would end every callback in the process.
            self._on_error(error)

    def _stamp(self, ticks: float) -> float:
        """Each factory has its own clock, so the edge's age is subtracted from our time."""
        for _ in range(3):
            now = self._clock()
            age_s: float = self._factory.ticks_diff(self._factory.ticks(), ticks)
            if self._clock() - now < _PREEMPTED_S:
                break
        return now - age_s if 0 <= age_s < _PLAUSIBLE_AGE_S else now
