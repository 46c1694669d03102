"""The hooks of the rules in force at one instant, in rule order."""

from dataclasses import dataclass
from itertools import chain

from rules_engine.events import Event
from rules_engine.lectures.compiling import compiled
from rules_engine.library import Library
from rules_engine.model import Rule
from rules_engine.plugin import LECTURE, Hook, Plugin
from rules_engine.state import name_key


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


class InForce:
    """A snapshot: a step keeps the one that it began with, so the rules before a change decide and pay it."""

    def __init__(self, coded: dict[int, Rule], library: Library, before: "InForce | None" = None) -> None:
        """What it shares with the snapshot `before` is not worked out again."""
        self._coded = dict(coded)
        self._library = library
        self._by_rule: dict[int, list[Call]] = {}
        for number in sorted(coded):
            if before and before._library is library and before._coded.get(number) is coded[number]:
                self._by_rule[number] = before._by_rule[number]
            else:
                self._by_rule[number] = _calls_of(coded[number], library)
        self._by_hook: dict[str, list[Call]] = {}
        for call in chain.from_iterable(self._by_rule.values()):
            self._by_hook.setdefault(call.hook.name, []).append(call)
        self._by_event: dict[tuple[str, type[Event]], list[Call]] = (
            before._lists_kept_in(self._by_rule) if before else {}
        )
        self._by_tag: dict[str, list[Call]] = {}
        for call in self._by_hook.get("read", ()):
            if call.hook.tag:
                self._by_tag.setdefault(name_key(call.hook.tag), []).append(call)
        self.tags = sorted(calls[-1].hook.tag or "" for calls in self._by_tag.values())

    def _lists_kept_in(self, by_rule: dict[int, list[Call]]) -> dict[tuple[str, type[Event]], list[Call]]:
        """The answers of `calls` that are the same with those rules."""
        mine = self._by_rule
        changed = [number for number in mine.keys() | by_rule if mine.get(number) is not by_rule.get(number)]
        hooks = [
            call.hook for number in changed for call in (*mine.get(number, ()), *by_rule.get(number, ()))
        ]
        return {
            (name, event): calls
            for (name, event), calls in self._by_event.items()
            if not any(hook.name == name and issubclass(event, hook.events) for hook in hooks)
        }

    def readers(self, tag: str) -> list[Call]:
        calls = self._by_tag.get(name_key(tag), [])
        return [call for call in calls if not call.hook.is_fallback] or calls

    def is_current(self, coded: dict[int, Rule], library: Library) -> bool:
        return library is self._library and coded == self._coded

    def calls(self, hook: str, event: type[Event] = Event) -> list[Call]:
        if (hook, event) not in self._by_event:
            self._by_event[hook, event] = [
                call for call in self._by_hook.get(hook, ()) if issubclass(event, call.hook.events)
            ]
        return self._by_event[hook, event]
