"""A reward function for a training loop: scores a model's walk, or its NO, through libtempter.

ctypes releases the GIL during a call, so threads may share one Judge.
"""
import ctypes
from collections.abc import Sequence

OK, LIMIT_REACHED = 0, 5  # tempter_status
NO = 1  # tempter_answer
WALK_VALID = 0  # tempter_walk_fault


class Maze(ctypes.Structure):
    _fields_ = [("grid", ctypes.c_char_p), ("steps", ctypes.c_uint32)]


class Result(ctypes.Structure):
    _fields_ = [("status", ctypes.c_int), ("answer", ctypes.c_int), ("reason", ctypes.c_int),
                ("walk", ctypes.c_void_p)]


class Judge:
    def __init__(self, library: str = "libtempter.so.1") -> None:
        self._library = ctypes.CDLL(library)
        self._library.tempter_status_text.restype = ctypes.c_char_p
        self._solver = ctypes.c_void_p()
        self._check(self._library.tempter_create(None, ctypes.byref(self._solver)))

    def __enter__(self) -> "Judge":
        return self

    def __exit__(self, *_: object) -> None:
        self._library.tempter_destroy(self._solver)

    def _check(self, status: int) -> None:
        if status != OK:
            raise ValueError(self._library.tempter_status_text(status).decode())

    def reward(self, grid: Sequence[str], steps: int, response: str) -> float | None:
        """1 for any valid walk ("RRDD") or a true "NO", else 0; None if the truth is unknown."""
        if not 0 <= steps < 2**31:  # ctypes would wrap it silently
            raise ValueError("steps out of range")
        maze = ctypes.byref(Maze("\n".join(grid).encode(), steps))
        claim = response.strip().upper()
        if claim == "NO":
            result = Result()
            status = self._library.tempter_solve(self._solver, maze, ctypes.byref(result))
            self._library.tempter_free(ctypes.c_void_p(result.walk))
            if status == LIMIT_REACHED:
                return None
            self._check(status)
            return float(result.answer == NO)
        walk = claim.encode(errors="replace").replace(b"\0", b"?")  # C would stop at a NUL
        fault = ctypes.c_int()
        self._check(self._library.tempter_replay(maze, walk, ctypes.byref(fault), None))
        return float(fault.value == WALK_VALID)


if __name__ == "__main__":
    with Judge() as judge:
        for moves, answer in (5, "DDRRR"), (5, "RRRDD"), (5, "no"), (6, "no"):
            print(moves, answer, judge.reward(["S.X.", "..X.", "...D"], moves, answer))
