"""Beam pulses to cards, and doubt.

A card counts when the beam clears while the roller last turned forwards, braking and coasting
included. One that clears after a reverse has started was drawn back, and does not count.
A flywheel throws whatever reaches the beam, so once it has started every card counts.
Everything is judged by time stamp, so a late edge meets the motion of its own moment.
"""

from bisect import bisect_right
from collections import deque
from itertools import pairwise
from math import exp
from typing import NamedTuple

from launcher.core.effects import DRIVEN, NEVER, Motion
from launcher.core.pace import CardTiming, Pace
from launcher.core.sensing.inputs import LevelChange
from launcher.protocol.codes import Doubt

COAST_S = 0.6
CLEAR_S = 0.03  # A draw-back goes on until the beam has been clear for this long.
SHORTEST_CARD_S = 0.015
_SOONEST_CARD_S = 0.012  # The quickest supported build takes 15 ms.
_SPIN_UP_S = 0.075  # time constant of the most sluggish roller that can brake within 150 ms
_SAME_MOMENT_S = 0.008
_BRAKES_WITHIN_S = 0.05  # The last card's edge may come late, and the brake waits for it.
_NOISY_PULSES = 3
_NOISY_WITHIN_S = 2.0
_QUIET_S = 10.0
_USUAL_FIRST_CARD_S = 0.25  # The first card takes about this long on the builds in hardware/.
_TRIAL_MARGIN = 1.1


class _Move(NamedTuple):
    at: float
    motion: Motion
    speed: float


class Counter:
    def __init__(self) -> None:
        self.pace = Pace()
        # Until the beam has changed, since the start or the last no_feed, it may be dead.
        self.has_changed = False
        self.drawn_back = False  # The last run ended by pulling the next card back.
        self.fresh_stack = True  # No card is half fed, so the next has furthest to go.
        self.blocked_since: float | None = None
        self.card_at = -NEVER
        self.noisy_until = -NEVER
        self._cards: list[CardTiming] = []
        self._moves: list[_Move] = []  # Only the running job's are kept, so they are few.
        self._idle_pulses: deque[float] = deque(maxlen=_NOISY_PULSES)
        self._last_reverse = (0.0, -NEVER)  # how long it lasted, and when it ended
        self._changed_at = self._cleared_at = -NEVER
        self._tray_emptied_at = -NEVER
        self._doubts: set[Doubt] = set()
        self._silence_explained = False
        self._saw_nothing = False  # The last run ended in no_feed, and the beam never stirred.
        self._lid_opened_since = False
        self._first_card_s = 0.0  # the longest that a run's first card has taken to come
        self._spun_at = NEVER

    @property
    def ejected(self) -> int:
        return len(self._cards)

    def motor(self, motion: Motion, speed: float, at: float) -> None:
        if not self._moves:
            self._doubts = {Doubt.BEAM_NOISY} if at < self.noisy_until else set()
            self._silence_explained = False
        else:
            last = self._moves[-1]
            at = max(at, last.at)
            if last.motion is Motion.REVERSE and motion is Motion.OFF:
                self._last_reverse = (at - last.at, at)
        self._moves.append(_Move(at, motion, speed))

    def spin(self, at: float) -> None:
        """A job begins with its flywheel."""
        self.motor(Motion.OFF, 0.0, at)
        self._spun_at = at

    def beam(self, change: LevelChange) -> None:
        self.has_changed = self._silence_explained = True
        self._saw_nothing = False
        self._changed_at = change.at
        drive = self._carrying(change.at)
        if change.active:
            self.blocked_since = change.at
            if drive is None:
                self._note_idle_pulse(change.at)
            if drive is None or drive.motion is Motion.REVERSE:
                self.doubt(Doubt.STRAY_PULSE)
            elif change.at - self._moves[0].at < _SOONEST_CARD_S:
                self.doubt(Doubt.EARLY_PULSE)
            return
        since, self.blocked_since = self.blocked_since, None
        if drive and drive.motion is Motion.REVERSE:
            return
        self._cleared_at = change.at
        if since is None or drive is None:
            return
        if change.at - since < SHORTEST_CARD_S:
            self.doubt(Doubt.FLICKER)
        else:
            self._cards.append(self._measure(since, change.at))
            self.card_at = change.at

    def trial_s(self, speed: float, *, tray_is_watched: bool) -> float:
        """How long the roller may feed until the beam stirs.

        After a run in which it saw nothing, the beam may be dead, so one card's time must do.
        An opened lid earns a whole try if that time is not known yet, or if there is no hopper
        sensor, since the hopper may just have been empty.
        """
        refilled = self._lid_opened_since and not (tray_is_watched and self._first_card_s)
        if refilled or not self._saw_nothing:
            return NEVER
        # Every first card so far may have been waiting close to the beam, and so have come early.
        card_s = max(self._first_card_s or _USUAL_FIRST_CARD_S, self.pace.card_s(speed) or 0)
        return _TRIAL_MARGIN * card_s

    def would_count(self, cleared_at: float) -> bool:
        return self.blocked_since is not None and cleared_at - self.blocked_since >= SHORTEST_CARD_S

    def tray(self, change: LevelChange) -> None:
        if not change.active:
            self._tray_emptied_at = -NEVER
            self.fresh_stack |= not self._moves
            self._saw_nothing = False
        elif self._carrying(change.at):
            self._tray_emptied_at = change.at

    def ran_empty(self) -> None:
        """If the tray's last card never reached the beam, the beam may have missed others too."""
        if self._tray_emptied_at > self._cleared_at + _SAME_MOMENT_S:
            self.doubt(Doubt.LAST_CARD_UNSEEN)
        self._silence_explained = True
        self._changed_at = NEVER

    def cards_handled(self) -> None:
        """Somebody may have moved the stack, so the next card can come at any time."""
        self.drawn_back, self.fresh_stack = False, True
        self._lid_opened_since = True
        self.pace.roller_may_be_clean()

    def doubt(self, reason: Doubt) -> None:
        """Doubt the running job's count. The next job starts with no doubts."""
        self._doubts.add(reason)

    def finish(self, stood_s: float = 0.0) -> set[Doubt]:
        """End the job's count, and say what is in doubt. `stood_s`: how long it stalled."""
        doubts = self._doubts | self.pace.judge(self._cards, drawn_back=self.drawn_back)
        turned = self._turned()
        if self._cards and not turned:
            doubts.add(Doubt.STRAY_PULSE)
        # A beam that saw nothing while the roller turned may be dead, however the job ended.
        silent = (turned and not self._silence_explained) or self._fell_silent(stood_s)
        if silent and Doubt.JAM not in doubts:
            doubts.add(Doubt.BEAM_SILENT)
        if self.blocked_since is not None:
            doubts.add(Doubt.CARD_IN_BEAM)
        if Doubt.NO_FEED in doubts:
            self._saw_nothing = not self._silence_explained
            self.has_changed = self._lid_opened_since = False
        if self._cards and not doubts:
            self._first_card_s = max(self._first_card_s, self._cards[0].wait_s)
        last_drive = self._drive_before(NEVER)
        self.drawn_back = last_drive is not None and last_drive.motion is Motion.REVERSE
        self._cards = []
        self._moves = []
        self._spun_at = NEVER
        return doubts

    def _turned(self) -> bool:
        """Whether a motor ran for long enough to bring a card to the beam."""
        ran_s = sum(
            end.at - move.at
            for move, end in pairwise(self._moves)
            if move.motion in DRIVEN or move.at >= self._spun_at
        )
        return ran_s >= _SOONEST_CARD_S

    def _fell_silent(self, stood_s: float) -> bool:
        """Whether the roller was driven on for a whole card's time after the beam's last change."""
        drives = [pair for pair in pairwise(self._moves) if pair[0].motion is Motion.FORWARD]
        if not self._cards or not drives:
            return False
        drive, end = drives[-1]
        silent_s = end.at - self._changed_at - stood_s - _BRAKES_WITHIN_S
        return silent_s > 0 and silent_s > (
            self.pace.card_s(drive.speed) or self._cards[-1].blocked_s
        )

    def _carrying(self, at: float) -> _Move | None:
        """The drive that moves a card in the beam."""
        if at >= self._spun_at:
            return _Move(self._spun_at, Motion.FORWARD, 1.0)
        return self._drive_before(at)

    def _drive_before(self, at: float) -> _Move | None:
        for index in range(bisect_right(self._moves, at, key=_stamp) - 1, -1, -1):
            if self._moves[index].motion in DRIVEN:
                return self._moves[index]
        return None

    def _measure(self, entered_at: float, left_at: float) -> CardTiming:
        moves = self._moves[: bisect_right(self._moves, left_at, key=_stamp)]
        start = len(moves) - 1
        while start and moves[start].motion is not Motion.FORWARD:
            start -= 1
        if moves[start].motion is not Motion.FORWARD:
            # It was left touching the flywheel, which was not yet at speed.
            blocked_s = left_at - entered_at
            return CardTiming(0, blocked_s, 0, 0, blocked_s, first=True, speed=1.0, braked=True)
        speed = moves[start].speed
        drive_ended_at = moves[start + 1].at if start + 1 < len(moves) else left_at
        if self._spun_at <= entered_at <= drive_ended_at:
            cuts = (move.at for move in moves[start:] if move.motion is Motion.OFF)
            drive_ended_at = next(cuts, left_at)
        while start and moves[start - 1].motion is Motion.FORWARD:
            start -= 1
        started_at = moves[start].at
        driven_s = max(0.0, entered_at - started_at)
        spun_s = max(driven_s - self._turning_round_s(started_at), min(driven_s, CLEAR_S))
        # With a flywheel, that sets the card's speed, and it has been turning for longer.
        turning_s = entered_at - self._spun_at if self._spun_at <= entered_at else spun_s
        slack_s = _lost_in_spin_up_s(turning_s, turning_s + left_at - entered_at)
        slack_s += max(0.0, started_at - entered_at) + left_at - max(drive_ended_at, entered_at)
        return CardTiming(
            wait_s=entered_at - max(started_at, self.card_at),
            blocked_s=left_at - entered_at,
            driven_s=driven_s,
            spun_s=spun_s,
            slack_s=slack_s,
            first=self.card_at < started_at,
            speed=speed,
            braked=drive_ended_at < left_at or entered_at < started_at,
        )

    def _turning_round_s(self, at: float) -> float:
        """A roller that still coasts backwards takes up to as long to stop as it was driven."""
        reversed_s, ended_at = self._last_reverse
        share_left = 1 - (at - ended_at) / COAST_S
        return min(reversed_s, 2 * _SPIN_UP_S) * share_left if 0 < share_left <= 1 else 0.0

    def _note_idle_pulse(self, at: float) -> None:
        self._idle_pulses.append(at)
        burst = len(self._idle_pulses) == _NOISY_PULSES
        if at < self.noisy_until or (burst and at - self._idle_pulses[0] <= _NOISY_WITHIN_S):
            self.noisy_until = at + _QUIET_S


def _lost_in_spin_up_s(from_s: float, to_s: float) -> float:
    """The most time that a starting roller loses between two moments, however it gains speed."""
    climb_s = 2 * _SPIN_UP_S
    easing_s = _SPIN_UP_S * (exp(-from_s / _SPIN_UP_S) - exp(-to_s / _SPIN_UP_S))
    steady_s = (max(0.0, climb_s - from_s) ** 2 - max(0.0, climb_s - to_s) ** 2) / (2 * climb_s)
    return max(easing_s, steady_s)


def _stamp(move: _Move) -> float:
    return move.at
