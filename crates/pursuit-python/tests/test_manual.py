"""The manual and the docstrings are true."""

import doctest
import importlib
import inspect
import pkgutil

import networkx as nx
import pytest

import pursuit


def test_the_manual_runs(manual):
    assert issubclass(manual["BridgeBurning"], pursuit.Rules)


def test_the_examples_in_docstrings_run():
    modules = [importlib.import_module(found.name) for found in pkgutil.iter_modules(pursuit.__path__, "pursuit.")]
    results = [doctest.testmod(module) for module in [pursuit, *modules]]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 15


@pytest.mark.parametrize("name", pursuit.__all__)
def test_everything_public_has_a_docstring(name):
    exported = getattr(pursuit, name)
    methods = inspect.getmembers(exported, lambda member: inspect.isfunction(member) or isinstance(member, property))
    assert exported.__doc__
    assert [name for name, method in methods if not name.startswith("_") and not method.__doc__] == []


@pytest.mark.parametrize("cops", [1, 2])
def test_the_documented_bridge_burning_is_the_built_in_one(manual, cops):
    for graph in [*nx.graph_atlas_g()[1:19], nx.path_graph(6), nx.cycle_graph(6), nx.grid_2d_graph(2, 3)]:
        rules = manual["BridgeBurning"](graph, cops)
        own, built_in = pursuit.solve(rules), pursuit.cops_and_robbers(rules.graph, cops, "bridge-burning")
        assert own.plies == built_in.plies
        for (team, robber, burnt, turn), plies in own.to_networkx().nodes(data="plies"):
            if robber is not None:
                position = built_in.position(team, robber, built_in.sides[turn], burnt_edges=burnt)
                assert built_in.outcome(position).plies == plies
