"""Vertices and edges out of the objects that people keep graphs in."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Set
from typing import Any, NamedTuple

from ._arguments import brief

_LISTS_HINT = "; adjacency lists are written dict(enumerate(lists)), and a matrix is not read"


class Labels:
    """Hashable labels, numbered as they are met."""

    def __init__(self, labels: Iterable[Hashable] = ()) -> None:
        self.indices: dict[Hashable, int] = {}
        for label in labels:
            self.add(label)

    def add(self, label: Hashable) -> int:
        try:
            return self.indices.setdefault(label, len(self.indices))
        except TypeError as error:
            raise TypeError(f"{brief(label)} cannot be a vertex: {error}") from error

    def find(self, label: Hashable, noun: str = "vertex") -> int:
        index = self.indices.get(label)
        if index is None:
            raise ValueError(f"there is no {noun} {brief(label)}")
        return index

    def in_words(self) -> list[str]:
        """Distinct texts for pictures, though 1 and "1" print alike."""
        words = [str(label) for label in self.indices]
        if len(set(words)) < len(words):
            words = [repr(label) for label in self.indices]
        if len(set(words)) < len(words):
            words = [f"{word} #{index}" for index, word in enumerate(words)]
        return [word.encode(errors="backslashreplace").decode() for word in words]


class Reading(NamedTuple):
    labels: Labels
    pairs: list[tuple[int, int]]
    directed: bool | None
    """None if the source does not say."""


def read(source: Any) -> Reading:
    """Reads a graph object, an adjacency mapping or an iterable of edges."""
    vertices = _first_of(source, "vertex_iterator", "vertices", "nodes")
    if vertices is not None:
        return _read_object(source, Labels(vertices))
    labels = Labels(source if is_adjacency(source) else ())
    edges = _adjacent_pairs(source) if is_adjacency(source) else map(_ends, _edge_list(source))
    return Reading(labels, [(labels.add(tail), labels.add(head)) for tail, head in edges], None)


def is_adjacency(source: object) -> bool:
    # networkx's `G.edges` is a mapping as well as a set.
    return isinstance(source, Mapping) and not isinstance(source, Set)


def check_undirected(reading: Reading) -> None:
    """Adjacency lists must give every edge at both ends, at its earlier end alone, or at its later one."""
    arcs = {(tail, head) for tail, head in reading.pairs if tail != head}
    if len({tail < head for tail, head in arcs}) < 2:
        return
    for tail, head in reading.pairs:
        if tail != head and (head, tail) not in arcs:
            labels = list(reading.labels.indices)
            one, other = brief(labels[tail]), brief(labels[head])
            raise ValueError(
                f"{other} is a neighbour of {one}, but {one} is none of {other}; pass "
                "pursuit.Graph(adjacency, directed=True) for a digraph, or directed=False for a graph"
            )


def _first_of(source: object, *names: str) -> Any:
    """The first of these attributes that `source` has, called if it is a method."""
    for name in names:
        found = getattr(source, name, None)
        if found is not None:
            return found() if callable(found) else found
    return None


def _read_object(graph: Any, labels: Labels) -> Reading:
    edges = _first_of(graph, "edge_iterator", "edges")
    if edges is None:
        neighbours = getattr(graph, "neighbors_out", None) or getattr(graph, "neighbors", None)
        if neighbours is None:
            raise TypeError(f"this {type(graph).__name__} has vertices, but no edges() or neighbors()")
        edges = _adjacent_pairs({vertex: neighbours(vertex) for vertex in labels.indices})
    pairs = [(labels.find(tail), labels.find(head)) for tail, head, *_ in edges]
    directed = _first_of(graph, "is_directed")
    return Reading(labels, pairs, hasattr(graph, "neighbors_out") if directed is None else bool(directed))


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes, bytearray))


def _adjacent_pairs(adjacency: Mapping[Hashable, Any]) -> Iterator[tuple[Hashable, Hashable]]:
    for vertex, neighbours in adjacency.items():
        if not _is_collection(neighbours):
            raise TypeError(f"the neighbours of {brief(vertex)} must be a collection, not {brief(neighbours)}")
        for neighbour in neighbours:
            yield vertex, neighbour


def _edge_list(source: Any) -> Any:
    if not _is_collection(source):
        raise TypeError(
            "a graph is a networkx or Sage graph, an adjacency dict, an edge list, a graph6 string or a name, "
            f"not {brief(source)}"
        )
    return source.tolist() if hasattr(source, "tolist") else source


def _ends(edge: Any) -> tuple[Hashable, Hashable]:
    if not _is_collection(edge):
        raise TypeError(f"an edge must be a pair of vertices, not {brief(edge)}")
    parts = tuple(edge)
    # networkx and Sage put an edge's data third. Anything else there may as well be a third neighbour.
    has_data = len(parts) == 3 and (parts[2] is None or isinstance(parts[2], dict))
    if len(parts) != 2 and not has_data:
        raise ValueError(f"an edge must be a pair of vertices, not {brief(edge)}{_LISTS_HINT}")
    return parts[0], parts[1]
