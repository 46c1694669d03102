"""The hooks of the rules in force at one instant, in rule order."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from rules_engine.events import Event
from rules_engine.lectures.compiling import compiled
from rules_engine.library import Library
from rules_engine.model import Rule
from rules_engine.plugin import LECTURE, Hook, Plugin
from rules_engine.state import name_key

_RULE_NUMBER = attrgetter("rule.number")


@dataclass(frozen=True, slots=True)
class Call:
    rule: Rule
    plugin: Plugin
    hook: Hook

    @property
    def is_lecture(self) -> bool:
        return self.plugin.name == LECTURE


class Interrupted(KeyboardInterrupt):
    """The user's own Ctrl-C. Any other KeyboardInterrupt inside a plugin is that plugin's fault."""


def printable(text: str, most: int = 1000) -> str:
    """A plugin's text, cut short and without lone surrogates, which no mail or database takes."""
    text = text if len(text) <= most else f"{text[: most // 2]} … {text[-most // 2 :]}"
    return text.encode(errors="backslashreplace").decode()


def described(error: BaseException) -> str:
    """Its type and its text, which is a plugin's code too, and may fail."""
    try:
        return printable(f"{type(error).__name__}: {error}")
    except Interrupted:
        raise
    except BaseException:
        return type(error).__name__


class PluginError(Exception):
    """A plugin raised, looped or answered nonsense. Nothing of the step remains."""

    def __init__(self, call: Call, problem: str) -> None:
        place = f"{call.plugin.name} (rule {call.rule.number}), in {call.hook.name}"
        super().__init__(f"{place}: {printable(problem)}")
        self.rule = call.rule.number
        self.function = call.hook.function
        # The rule whose Lecture is to be suspended for it, if one had a part in it.
        self.lecture = call.rule.number if call.is_lecture else None


def _calls_of(rule: Rule, library: Library) -> list[Call]:
    plugin = library.get(rule.binding.plugin) if rule.binding else rule.lecture and compiled(rule.lecture)
    return [Call(rule, plugin, hook) for hook in plugin.hooks] if plugin else []


def _answering(event: type[Event], calls: Iterable[Call]) -> list[Call]:
    return [call for call in calls if issubclass(event, call.hook.events)]


def _with_calls_of(rule: int, own: list[Call], calls: list[Call]) -> list[Call]:
    """`own` takes the place of that rule's calls, in rule order."""
    start, end = bisect_left(calls, rule, key=_RULE_NUMBER), bisect_right(calls, rule, key=_RULE_NUMBER)
    return calls[:start] + own + calls[end:] if own or start < end else calls


class InForce:
    """A snapshot: a step keeps the one that it began with, so the rules before a change decide and pay it."""

    def __init__(self, coded: dict[int, Rule], library: Library, before: "InForce | None" = None) -> None:
        """Calls are worked out only for the rules that differ from those of the snapshot `before`."""
        self._coded = dict(coded)
        self._library = library
        # The lists are shared with other snapshots, so none is changed in place.
        self._by_hook: dict[str, list[Call]] = {}
        self._by_event: dict[tuple[str, type[Event]], list[Call]] = {}
        earlier: dict[int, Rule] = {}
        if before and before._library is library:
            earlier, self._by_hook, self._by_event = before._coded, {**before._by_hook}, {**before._by_event}
        for number in earlier.keys() - coded:
            self._set_calls(number, [])
        for number, rule in coded.items():
            if earlier.get(number) is not rule:
                self._set_calls(number, _calls_of(rule, library))
        self._by_tag: dict[str, list[Call]] = {}
        for call in self._by_hook.get("read", ()):
            if call.hook.tag:
                self._by_tag.setdefault(name_key(call.hook.tag), []).append(call)
        self.tags = sorted(calls[-1].hook.tag or "" for calls in self._by_tag.values())

    def _set_calls(self, rule: int, own: list[Call]) -> None:
        by_hook: dict[str, list[Call]] = {name: [] for name in self._by_hook}
        for call in own:
            by_hook.setdefault(call.hook.name, []).append(call)
        for name, calls in by_hook.items():
            self._by_hook[name] = _with_calls_of(rule, calls, self._by_hook.get(name, []))
        for (name, event), calls in self._by_event.items():
            self._by_event[name, event] = _with_calls_of(
                rule, _answering(event, by_hook.get(name, ())), calls
            )

    def readers(self, tag: str) -> list[Call]:
        calls = self._by_tag.get(name_key(tag), [])
        return [call for call in calls if not call.hook.is_fallback] or calls

    def is_current(self, coded: dict[int, Rule], library: Library) -> bool:
        return library is self._library and coded == self._coded

    def calls(self, hook: str, event: type[Event] = Event) -> list[Call]:
        if (hook, event) not in self._by_event:
            self._by_event[hook, event] = _answering(event, self._by_hook.get(hook, ()))
        return self._by_event[hook, event]
