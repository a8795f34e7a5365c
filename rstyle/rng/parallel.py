"""R's very numbers from several threads, although each draw consumes an unknown number of uniforms.

Each thread skips ahead in a copy of the stream and starts drawing there, as if a draw began at
that point. It may not; but a draw depends only on where it begins, so once the true sequence of
draws and the guessed one begin a draw at the same uniform, they agree from there on. That takes a
few draws. Then the thread's later draws are kept, and its earlier ones dropped.
"""

from time import perf_counter

import numpy as np

from rstyle.engine.threads import map_threaded, thread_count
from rstyle.engine.vectorised import NO_LIMIT, Columns, Loop, address
from rstyle.rng.stream import LECUYER, NEXT, consumed
from rstyle.values.coerce import Floats, Integers

FIRST_DRAWS = 2048  # timed, and their uniforms counted, to plan the rest
SHORTEST_SHARE = 0.0002  # seconds; less is not worth waking a thread
LONGEST_SHARE = 0.02  # seconds; Ctrl-C is answered between rounds
MOST_THREADS = 8  # each has to skip the shares of all before it
SLACK = 0.04  # room left in a share for more draws than expected
PERIOD = 24  # divides a gap, or draws that take uniforms in pairs or threes would never meet
MOST_STEPS_TO_MEET = 200


class Drawing:
    """One long call of a compiled sampler."""

    def __init__(self, loop: Loop, columns: Columns, out: Floats, fixed_parameters: bool) -> None:
        self.fixed_parameters = fixed_parameters
        self.loop, self.columns, self.out = loop, columns, out
        self.made_nan = False

    def fill(self, stream: Integers, done: int) -> bool:
        """Draw `out[done:]`, and say whether any draw is NaN."""
        size = self.out.size
        first, origin, began = done, consumed(stream), perf_counter()
        done = self._draw(stream, done, min(done + FIRST_DRAWS, size))
        seconds_per_draw = (perf_counter() - began + 1e-9) / (done - first)
        longest = int(LONGEST_SHARE / seconds_per_draw) + 1
        threads = 1 if stream[LECUYER] else min(thread_count(), MOST_THREADS)
        while done < size:
            share = min((size - done) // threads, longest)
            gap = self._gap(share, (consumed(stream) - origin) / (done - first))
            if threads > 1 and gap and share * seconds_per_draw > SHORTEST_SHARE and not self.made_nan:
                done = self._round(stream, done, threads, share, gap)
            else:
                done = self._draw(stream, done, min(done + longest, size))
        return self.made_nan and bool(np.isnan(self.out).any())  # it may have been a dropped draw

    def _gap(self, share: int, uniforms_per_draw: float) -> int:
        """How far apart in the stream to start the threads, or 0 if that cannot be guessed."""
        if uniforms_per_draw.is_integer():  # most likely the same for every draw
            return share * int(uniforms_per_draw)
        # With vector parameters, a thread has to know which draw it starts at.
        return int(share * (1 - SLACK) * uniforms_per_draw) // PERIOD * PERIOD if self.fixed_parameters else 0

    def _draw(self, stream: Integers, start: int, stop: int, limit: int = NO_LIMIT) -> int:
        outcome = self.loop(self.columns.address, address(stream), int(limit), address(self.out), start, stop)
        if outcome & 1:
            self.made_nan = True
        return outcome >> 1

    def _round(self, stream: Integers, done: int, threads: int, share: int, gap: int) -> int:
        """Fill a share of `out` on each thread, `gap` uniforms apart, and join the shares up."""
        origin = consumed(stream)

        def draw_share(thread: int) -> tuple[Integers, Integers, int]:
            guess = stream.copy()
            guess[NEXT] += thread * gap
            start = done + thread * share
            replay = guess.copy()
            limit = origin + (thread + 1) * gap if thread + 1 < threads else NO_LIMIT
            return replay, guess, self._draw(guess, start, done + (thread + 1) * share, limit)

        (_, truth, reached), *guesses = map_threaded(draw_share, range(threads))
        for thread, (replay, ending, stop) in enumerate(guesses, 1):
            start = done + thread * share
            reached, kept = self._meet(truth, reached, replay, start, stop)
            if kept is None:
                break
            if kept > reached:
                self.out[reached : reached + stop - kept] = self.out[kept:stop]
            reached += stop - kept
            if consumed(ending) > consumed(truth):  # or else it drew nothing, and has yet to make its skip
                truth = ending
        stream[:] = truth
        return reached

    def _meet(
        self, truth: Integers, reached: int, guess: Integers, start: int, stop: int
    ) -> tuple[int, int | None]:
        """Step whichever sequence is behind until both begin a draw at the same uniform.

        Gives the true sequence's position in `out`, and the first guessed draw to keep, if they met.
        """
        if not self.fixed_parameters:
            return reached, start if reached == start and consumed(truth) == consumed(guess) else None
        for _ in range(MOST_STEPS_TO_MEET):
            lead = consumed(truth) - consumed(guess)
            if lead == 0:
                return reached, start
            if lead < 0 and reached < start:
                reached = self._draw(truth, reached, reached + 1)
            elif lead > 0 and start < stop:
                start = self._draw(guess, start, start + 1)
            else:
                break
        return reached, None
