"""A pattern is compiled at first use, so one that is seldom used could hide a mistake."""

import gc
import pkgutil
import re
from importlib import import_module

import gateway
import rules_engine
from rules_engine.patterns import LazyPattern, lazy_pattern


def test_every_pattern_compiles():
    for package in (gateway, rules_engine):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith("__main__"):
                import_module(module.name)
    patterns = [each for each in gc.get_objects() if type(each) is LazyPattern]
    assert len(patterns) > 200
    assert all(each.pattern for each in patterns)


def test_a_pattern_keeps_its_flags():
    assert lazy_pattern("p([0-9])", re.IGNORECASE).fullmatch("P2")[1] == "2"
