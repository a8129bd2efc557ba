"""Games that are a Python class."""

import gc
import itertools
import threading
import traceback
import weakref
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pytest

import pursuit


class Nim(pursuit.Rules):
    """A position is (heaps, player). Whoever takes the last stone wins."""

    def __init__(self, *heaps, **replacements):
        self.heaps = heaps
        vars(self).update(replacements)

    def starts(self):
        yield self.heaps, 0

    def turn(self, position):
        return position[1]

    def moves(self, position):
        heaps, player = position
        for index, heap in enumerate(heaps):
            for left in range(heap):
                yield (*heaps[:index], left, *heaps[index + 1 :]), 1 - player

    def winner(self, position):
        return None if any(position[0]) else 1 - position[1]

    def goals(self):
        return "two"


def counter(wrap, last=3):
    """Player 0 counts up to `last`. It is no subclass of Rules."""
    return SimpleNamespace(
        starts=lambda: [wrap(0)],
        turn=lambda _: np.int64(0),
        moves=lambda position: [wrap(position.number), wrap(position.number + 1)],
        winner=lambda position: 0 if position.number == last else None,
    )


@dataclass(frozen=True)
class Count:
    number: int


class Fault(Exception):
    pass


def fail(*_):
    raise Fault


def test_nim_is_won_by_the_xor_of_its_heaps():
    for heaps in itertools.product(range(4), repeat=3):
        assert pursuit.solve(Nim(*heaps)).winner == int(heaps[0] ^ heaps[1] ^ heaps[2] == 0)


def test_a_canonical_form_shrinks_the_game_but_moves_stay_real():
    whole = pursuit.solve(Nim(4, 2, 3))
    folded = pursuit.solve(Nim(4, 2, 3, canonical=lambda position: (tuple(sorted(position[0])), position[1])))
    assert len(folded.to_networkx()) < len(whole.to_networkx())
    assert folded.best_moves() == [((1, 2, 3), 1)]
    assert folded.best_play() == whole.best_play()


@pytest.mark.parametrize(("goals", "winner"), [("one", 1), ("two", "draw"), ("two-without-draws", 1)])
def test_goals_say_what_endless_play_is_worth(goals, winner):
    assert pursuit.solve(Nim(1, moves=lambda position: [position], goals=lambda: goals)).outcome() == (winner, None)


def test_positions_with_one_hash_are_told_apart():
    class Colliding(Count):
        def __hash__(self):
            return 7

    assert pursuit.solve(counter(Colliding, 50)).plies == 50


def test_none_is_a_position():
    game = pursuit.solve(Nim(starts=lambda: [1], moves=lambda _: [None], turn=lambda _: 0, winner={None: 0}.get))
    assert (game.best_play(), game.outcome(None)) == ([1, None], (0, 0))


def test_words_pictures_and_pages():
    game = pursuit.solve(counter(Count))
    assert "Player 0 moves to Count(number=3)" in game.explain()
    assert "Count(number=2)" in game._repr_svg_()
    assert game.to_html().startswith("<!doctype html>")
    assert pursuit.solve(counter(Count, 300))._repr_svg_() is None


def test_methods_run_on_the_calling_thread_and_may_solve_too():
    threads = set()

    def winner(position):
        threads.add(threading.get_ident())
        return 0 if pursuit.solve(Nim(position[0][0], 1)).winner == pursuit.cop_number("A_") else None

    assert pursuit.solve(Nim(3, winner=winner)).best_play() == [((3,), 0), ((1,), 1)]
    assert threads == {threading.get_ident()}


@pytest.mark.parametrize("method", ["starts", "turn", "moves", "winner", "goals", "canonical", "heap_size"])
def test_an_exception_arrives_with_its_traceback(method):
    with pytest.raises(Fault) as caught:
        pursuit.solve(Nim(2, 2, **{method: fail}))
    assert traceback.extract_tb(caught.tb)[-1].name == "fail"
    assert pursuit.solve(Nim(2, 2)).winner == 1


def test_nothing_is_called_after_an_exception_in_a_generator():
    calls = []

    def moves(position):
        calls.append(position)
        yield (1,), 1
        fail()

    with pytest.raises(Fault):
        pursuit.solve(Nim(2, moves=moves))
    assert len(calls) == 1


@pytest.mark.parametrize("method", ["__hash__", "__eq__", "__str__"])
def test_an_exception_in_a_position_arrives(method):
    faulty = type("Faulty", (Count,), {"__hash__": Count.__hash__, method: fail})
    with pytest.raises(Fault):
        pursuit.solve(counter(faulty)).explain()


def test_an_exception_after_solving_arrives_too():
    rules = Nim(2, 1)
    game = pursuit.solve(rules)
    rules.moves = fail
    for question in game.legal_moves, game.best_moves, game.best_move, game.best_play, game.explain:
        with pytest.raises(Fault):
            question()
    del rules.moves
    assert game.best_move() == ((1, 1), 1)


@pytest.mark.parametrize(
    ("rules", "kind", "cause"),
    [
        (Nim, TypeError, r"such as Nim\(\)"),
        (SimpleNamespace(starts=list, turn=int), TypeError, "no method moves, winner"),
        (Nim(starts=list), ValueError, "no position"),
        (Nim(starts=lambda: 7), TypeError, r"starts\(\) must return an iterable of positions, not 7"),
        (Nim(1, moves=lambda _: None), TypeError, r"moves\(\) must return an iterable"),
        (Nim(1, moves=lambda _: [([0], 1)]), TypeError, r"position \(\[0\], 1\) is not hashable"),
        (Nim(1, turn=lambda _: 2), ValueError, r"0 or 1, but at \(\(1,\), 0\) it gave 2"),
        (Nim(1, turn=lambda _: "cops"), TypeError, "gave 'cops'"),
        (Nim(1, winner=lambda _: False), TypeError, "0, 1 or None"),
        (Nim(1, goals=lambda: "three"), ValueError, "two-without-draws"),
        (Nim(1, goals="two"), TypeError, "goals must be a method"),
    ],
)
def test_bad_rules_are_refused_with_the_cause(rules, kind, cause):
    with pytest.raises(kind, match=cause):
        pursuit.solve(rules)


def test_a_position_out_of_reach_is_refused():
    with pytest.raises(ValueError, match="cannot reach"):
        pursuit.solve(Nim(2)).outcome(((3,), 0))


@pytest.mark.parametrize(
    "rules",
    [counter(Count, -1), Nim(starts=itertools.count), Nim(1, moves=lambda _: itertools.count())],
    ids=["positions", "starts", "moves"],
)
def test_an_endless_game_meets_the_budget(rules):
    with pytest.raises(pursuit.MemoryLimitError):
        pursuit.solve(rules, memory="1M")


def test_a_solved_game_lets_go_of_its_rules():
    rules = Nim(2, 2)
    game, alive = pursuit.solve(rules), weakref.ref(rules)
    del rules
    assert alive() is not None
    del game
    gc.collect()
    assert alive() is None
