"""A plugin module, checked by pluggy and reduced to what the engine calls."""

import inspect
import typing
from collections.abc import Callable
from dataclasses import dataclass, replace
from types import ModuleType, UnionType
from typing import Any

import pluggy

from rules_engine import hooks
from rules_engine.events import Event
from rules_engine.language import Language
from rules_engine.wording import Wording

# The name of every plugin that is made from a Lecture. No file can have it.
LECTURE = "/lecture"


class InvalidPluginError(Exception):
    """`culprit` is the function at fault, or the name of the constant, so that a loader can give its line."""

    def __init__(self, message: str, culprit: Callable[..., Any] | str | None = None) -> None:
        super().__init__(message)
        self.culprit = culprit


@dataclass(frozen=True)
class Hook:
    name: str
    function: Callable[..., Any]
    arguments: tuple[str, ...]
    events: tuple[type[Event], ...]
    tag: str | None = None  # that a `read` hook reads
    is_fallback: bool = False  # it reads that tag only if no other hook does
    only_if_cited: bool = False  # it reacts only to events that have its rule in `because`


@dataclass(frozen=True)
class Plugin:
    name: str
    version: str
    wordings: tuple[Wording, ...]
    hooks: tuple[Hook, ...]
    tags: tuple[str, ...] = ()
    replaces: str | None = None
    reading: str | None = None  # for players


class _Manager(pluggy.PluginManager):
    def parse_hookimpl_opts(self, plugin: object, name: str) -> Any:
        """`forbid_late_votes` is a `forbid`, so that one module can hold several."""
        options: Any = super().parse_hookimpl_opts(plugin, name)
        hook = name.partition("_")[0]
        if options is not None and not options.get("specname") and hook in hooks.HOOKS:
            return {**options, "specname": hook}
        return options


def plugin_from(module: ModuleType, name: str, version: str, language: Language) -> Plugin:
    found = _hooks_of(module)
    tags, replaces, reading = _tags_of(module), _text(module, "REPLACES"), _text(module, "READING")
    if bool(tags) != any(hook.name == "read" for hook in found):
        raise InvalidPluginError("TAG and a `read` hook go together", "TAG")
    found = tuple(
        replace(hook, tag=tag) for hook in found for tag in (tags if hook.name == "read" else [None])
    )
    return Plugin(name, version, _wordings_of(module, language), found, tags, replaces, reading)


def _tags_of(module: ModuleType) -> tuple[str, ...]:
    declared = getattr(module, "TAG", None)
    tags = declared if isinstance(declared, list | tuple) else [] if declared is None else [declared]
    if not all(isinstance(tag, str) and tag.strip("[] ") for tag in tags):
        raise InvalidPluginError("TAG should be a string, or a list of them", "TAG")
    return tuple(dict.fromkeys(tag.strip("[] ") for tag in tags))


def _text(module: ModuleType, constant: str) -> str | None:
    value = getattr(module, constant, None)
    if value is not None and not (isinstance(value, str) and value.strip("[] ")):
        raise InvalidPluginError(f"{constant} should be a string", constant)
    return value


def _wordings_of(module: ModuleType, language: Language) -> tuple[Wording, ...]:
    declared = getattr(module, "WORDING", None)
    texts = [declared] if isinstance(declared, str) else declared
    if not (isinstance(texts, list | tuple) and texts and all(isinstance(text, str) for text in texts)):
        raise InvalidPluginError("WORDING should be the rule's text, or a list of its texts", "WORDING")
    try:
        wordings = tuple(Wording(text, language) for text in texts)
    except ValueError as error:
        raise InvalidPluginError(f"WORDING: {error}", "WORDING") from None
    if len({wording.slots for wording in wordings}) > 1:
        raise InvalidPluginError("every WORDING should have the same slots", "WORDING")
    return wordings


def _hooks_of(module: ModuleType) -> tuple[Hook, ...]:
    manager = _Manager(hooks.PROJECT)
    manager.add_hookspecs(hooks)
    try:
        manager.register(module)
        manager.check_pending()
    except pluggy.PluginValidationError as error:
        message = " ".join(str(error).replace(repr(module), module.__name__).split())
        culprit = next((name for name in vars(module) if f"'{name}'" in message), None)
        raise InvalidPluginError(f"{message} (hooks: {', '.join(hooks.HOOKS)})", culprit) from None
    found = [
        _hook(name, each) for name in hooks.HOOKS for each in getattr(manager.hook, name).get_hookimpls()
    ]
    for name in hooks.HOOKS:
        function = getattr(module, name, None)
        is_own = inspect.isfunction(function) and function.__module__ == module.__name__
        if is_own and all(hook.function is not function for hook in found):
            raise InvalidPluginError(f"`{name}` would never be called: put @hookimpl above it", function)
    # In the order of the file, whatever pluggy's is.
    return tuple(sorted(found, key=lambda hook: inspect.unwrap(hook.function).__code__.co_firstlineno))


def _hook(name: str, implementation: pluggy.HookImpl) -> Hook:
    function = implementation.function
    if any(getattr(implementation, flag) for flag in ("wrapper", "hookwrapper", "tryfirst", "trylast")):
        raise InvalidPluginError("hooks run in rule order: no wrapper, tryfirst or trylast", function)
    if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
        raise InvalidPluginError("a hook cannot be async", function)
    if name in ("schedule", "offer"):
        return Hook(name, function, implementation.argnames, (Event,))
    try:
        annotation = typing.get_type_hints(function).get("event")
    except NameError as error:
        raise InvalidPluginError(str(error), function) from None
    is_union = typing.get_origin(annotation) in (UnionType, typing.Union)
    events: tuple[Any, ...] = typing.get_args(annotation) if is_union else (annotation,)
    if not all(isinstance(event, type) and issubclass(event, Event) for event in events):
        raise InvalidPluginError("annotate `event` with what the hook is for, like `event: Vote`", function)
    return Hook(name, function, implementation.argnames, events)
