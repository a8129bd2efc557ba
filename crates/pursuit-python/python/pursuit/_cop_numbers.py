"""The numbers of Cops and Robbers, for one graph or many."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import SupportsIndex

from . import _native
from ._arguments import Memory, Threads, brief, optional_number, resources, variant
from ._graph import GraphLike, as_text, board_of

# A batch ends after about so many characters, vertices and edges: enough to occupy all cores, in little memory.
_BATCH_WEIGHT = 1 << 19


def cop_number(graph: GraphLike, rules: str = "", *, memory: Memory = None, threads: Threads = None) -> int:
    """The fewest cops that catch the robber.

    >>> cop_number("hypercube:4"), cop_number("hypercube:4", "capture-distance=1")
    (3, 2)

    Args:
        graph: Anything that `Graph` takes.
        rules: A comma-separated list of changes to the classic game. "lazy", "cop-speed=S", "robber-speed=S"
            (or "=inf") and "capture-distance=D" combine freely. "active", "surround", "zombies", "attacking",
            "containment" and "bridge-burning" each stand alone, on undirected graphs.
        memory: The budget, in bytes or as "500M" or "8G". By default, what the machine has free.
        threads: By default, one for each core.

    Raises:
        MemoryLimitError: The search needs more memory. Its `bounds` hold what was proved.
    """
    return _native.cop_number(board_of(graph), variant(rules), resources(memory, threads))


def capture_time(
    graph: GraphLike,
    cops: SupportsIndex | None = None,
    rules: str = "",
    *,
    memory: Memory = None,
    threads: Threads = None,
) -> int | float:
    """The number of cop turns until capture under best play, or `math.inf` if the robber escapes.

    Placing is not a turn. `cops` is by default the cop number; the other arguments are as for `cop_number`.

    >>> capture_time("grid:4,5"), capture_time("grid:4,5", cops=1)
    (3, inf)
    """
    team = optional_number("cops", cops)
    return or_infinity(_native.capture_time(board_of(graph), team, variant(rules), resources(memory, threads)))


def throttling_number(graph: GraphLike, rules: str = "", *, memory: Memory = None, threads: Threads = None) -> int:
    """The least sum of a number of cops and their capture time. The arguments are as for `cop_number`.

    >>> throttling_number("path:9")
    4
    """
    return _native.throttling_number(board_of(graph), variant(rules), resources(memory, threads))


def census(
    graphs: Iterable[GraphLike], rules: str = "", *, memory: Memory = None, threads: Threads = None
) -> dict[tuple[int, int], int]:
    """How many graphs there are of each `(order, cop_number)`, ascending. The work is shared among all cores.

    `graphs` is any iterable, read a batch at a time: a generator, or an open file or pipe of graph6 lines, whose
    blank lines are skipped. The other arguments are as for `cop_number`.

    >>> census(["path:4", "cycle:4", "complete:4", "petersen"])
    {(4, 1): 2, (4, 2): 1, (10, 3): 1}
    """
    counts: Counter[tuple[int, int]] = Counter()
    for answers in _solve_batches(graphs, rules, resources(memory, threads)):
        counts.update(answers)
    return dict(sorted(counts.items()))


def cop_numbers(
    graphs: Iterable[GraphLike], rules: str = "", *, memory: Memory = None, threads: Threads = None
) -> list[int]:
    """The cop number of each graph, in order, on all cores. The arguments are as for `census`.

    >>> cop_numbers(f"hypercube:{n}" for n in range(1, 6))
    [1, 2, 2, 3, 3]
    """
    return [cops for answers in _solve_batches(graphs, rules, resources(memory, threads)) for _, cops in answers]


def or_infinity(turns: int | None) -> int | float:
    return math.inf if turns is None else turns


def _solve_batches(
    graphs: Iterable[GraphLike], rules: str, limits: _native.Resources
) -> Iterator[list[tuple[int, int]]]:
    if isinstance(graphs, (str, bytes, Mapping)) or hasattr(graphs, "edges") or not isinstance(graphs, Iterable):
        raise TypeError(f"graphs must be an iterable of graphs, such as a list, not {brief(graphs)}")
    batch: list[str | _native.Board] = []
    done = weight = 0
    # Each graph is converted as it comes: Sage's generators may hand out one object again and again, changed.
    for graph in graphs:
        if isinstance(graph, (str, bytes)):
            if graph.isspace():
                continue
            batch.append(as_text(graph))
            weight += len(graph)
        else:
            board = _converted(graph, done + len(batch))
            batch.append(board)
            weight += 1 + board.order + board.size
        if weight >= _BATCH_WEIGHT:
            yield _native.cop_numbers(batch, done, variant(rules), limits)
            batch, done, weight = [], done + len(batch), 0
    yield _native.cop_numbers(batch, done, variant(rules), limits)


def _converted(graph: GraphLike, index: int) -> _native.Board:
    try:
        return board_of(graph)
    except (TypeError, ValueError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"the graph at index {index}: {error}") from error
