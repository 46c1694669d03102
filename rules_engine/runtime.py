"""What the steps of a game share: its state, its plugins, and the one function that calls them."""

from collections.abc import Callable
from dataclasses import replace
from traceback import clear_frames
from typing import Any

from rules_engine.codec import storable
from rules_engine.dispatch import Call, InForce, Interrupted, PluginError, described
from rules_engine.events import Event, Inspection, Invitation, Message, Move, Proposition, Vote
from rules_engine.forms import Form, Forms, Option
from rules_engine.library import Library
from rules_engine.model import Rule
from rules_engine.patterns import lazy_pattern
from rules_engine.procedure import obstacle
from rules_engine.setup import Setup
from rules_engine.state import State

_WRITTEN = (Invitation, Proposition, Vote, Message)
_TAG = lazy_pattern(r"\w[^\[\]\n]{0,39}")


def _a_move(answer: Any) -> Event:
    if not (isinstance(answer, Move) and type(answer) in _WRITTEN):
        raise TypeError(f"a form should read a move, not {answer!r}")
    return storable(answer)


def _options(answer: Any) -> list[Option]:
    options = list(answer)
    if not all(isinstance(each, Option) and _are_texts(each.label, each.words) for each in options):
        raise TypeError(f"a form should give Options with a label and words, not {options!r}")
    return options


def _words(answer: Any) -> str | None:
    if answer is not None and not isinstance(answer, str):
        raise TypeError(f"a form should describe a move in a string, not {answer!r}")
    return answer


def _are_texts(*values: Any) -> bool:
    return all(isinstance(each, str) and "".join(each.split()).isprintable() for each in values)


def _is_a_form(form: Any) -> bool:
    if not (isinstance(form, Form) and form.move in _WRITTEN and isinstance(form.examples, list | tuple)):
        return False
    if form.tag is None:
        return form.move is not Message and _are_texts(form.help or "", *form.examples)
    return _are_texts(form.tag, form.help or "", *form.examples) and bool(_TAG.fullmatch(form.tag))


class Runtime:
    def __init__(self, state: State, library: Library, setup: Setup) -> None:
        self.state = state
        self.library = library
        self.setup = setup
        # The plugin that is running, for dice and for whoever must interrupt a loop.
        self.calling: Call | None = None
        self._in_force = InForce(state.coded, library)
        self._forms: tuple[InForce, Forms] | None = None
        self._criteria: list[Call] = []
        self._cleared: dict[int, Rule] = {}

    def in_force(self) -> InForce:
        if not self._in_force.is_current(self.state.coded, self.library):
            self._in_force = InForce(self.state.coded, self.library, self._in_force)
        return self._in_force

    def forms(self) -> Forms:
        hooks = self.in_force()
        if self._forms is None or self._forms[0] is not hooks:
            offered = [form for call in hooks.calls("offer") for form in self._offered(call)]
            self._forms = hooks, Forms([*self.setup.forms, *offered])
        return self._forms[1]

    def _offered(self, call: Call) -> list[Form]:
        """The functions of a form are plugin code too, so they are run like a hook."""
        answer = self.run(call, call.hook.function, *[call.rule] * len(call.hook.arguments))
        forms = [answer] if isinstance(answer, Form) else self.run(call, list, answer or ())
        for form in forms:
            if not _is_a_form(form):
                expected = "Forms of Invitation, Proposition, Vote, or of Message with a tag"
                raise PluginError(call, f"it should give {expected} (without brackets), not {form!r}")

        def guarded(function: Any, wrap: Callable[[Any], Any]) -> Any:
            return function and (lambda *arguments: self.run(call, lambda: wrap(function(*arguments))))

        return [
            replace(
                form,
                read=guarded(form.read, _a_move),
                options=guarded(form.options, _options),
                describe=guarded(form.describe, _words),
            )
            for form in forms
        ]

    def obstacle(self, event: Event) -> str | None:
        return obstacle(event, self.state, self.setup.language)

    def run(self, call: Call, function: Callable[..., Any], *arguments: Any) -> Any:
        outer, self.calling = self.calling, call
        try:
            answer = function(*arguments)
            if isinstance(answer, str):
                answer.encode()  # a lone surrogate could not be recorded
            return answer
        except (PluginError, Interrupted):
            raise
        except BaseException as error:  # even sys.exit() must not stop the game
            clear_frames(error.__traceback__)  # they may hold all the memory there is
            raise PluginError(call, described(error)) from error
        finally:
            self.calling = outer

    def uncleared(self) -> list[int]:
        """The rules worth inspecting: a text that passed criteria which ignore the game passes again."""
        criteria = self._criteria_now()
        if criteria != self._criteria or any("game" in call.hook.arguments for call in criteria):
            self._criteria, self._cleared = criteria, {}
        cleared = self._cleared.get
        return sorted(number for number, rule in self.state.rules.items() if cleared(number) is not rule)

    def clear(self, rule: Rule) -> None:
        if self._criteria_now() == self._criteria:
            self._cleared[rule.number] = rule

    def _criteria_now(self) -> list[Call]:
        hooks = self.in_force()
        return hooks.calls("forbid", Inspection) + hooks.calls("waive", Inspection)
