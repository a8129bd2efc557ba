"""Checks a strategy for three cops on the n by n queen graph, using nothing of pursuit.

    python3 check_queen_strategy.py N STRATEGY.txt.gz

Square (x, y) is the number n·y + x. The file's first line is the cops' start. Each other line has the cops'
squares in ascending order, the robber's square, and the squares that those cops move to.
"""

import gzip
import sys
from functools import cache

Team = tuple[int, ...]

side = int(sys.argv[1])
with gzip.open(sys.argv[2], "rt") as file:
    start, *lines = (tuple(map(int, line.split())) for line in file)
strategy = {(line[:3], line[3]): line[4:] for line in lines}
squares = range(side * side)


def in_line(one: int, other: int) -> bool:
    across, down = one % side - other % side, one // side - other // side
    return across == 0 or down == 0 or abs(across) == abs(down)


moves = {square: {to for to in squares if in_line(square, to)} for square in squares}


@cache
def turns_to_catch(cops: Team, robber: int) -> int:
    """With the cops to move. A missing line is a KeyError, and endless play a RecursionError."""
    if any(robber in moves[cop] for cop in cops):
        return 1
    moved = strategy[cops, robber]
    if not all(to in moves[cop] for cop, to in zip(cops, moved, strict=True)):
        sys.exit(f"the move from {cops} to {moved} is illegal")
    return 1 + max(turns_to_catch(tuple(sorted(moved)), to) for to in moves[robber])


turns = max(turns_to_catch(start, robber) for robber in squares)
print(f"{len(start)} cops catch the robber within {turns} turns, whatever he does")
