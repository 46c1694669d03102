"""`plugin …`: a maintainer's tools."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from gateway.cli.terminal import print_lines
from gateway.errors import InputError
from gateway.game.package import MANIFEST_FILE, package_around
from gateway.game.plugin_files import Source
from gateway.game.plugin_loader import PLUGINS_FOLDER, PluginLoader, library_with
from gateway.game.store import entry_for, reading_game
from gateway.language import printed
from gateway.server.hosted_game import HostedGame
from gateway.tools import preview as previewing
from gateway.tools.scaffold import find_target, with_wording, write_drafts
from gateway.tools.scenarios import package_of_scenario, run_scenario
from rules_engine import Game, Rule, numbers_in
from rules_engine.library import Library
from rules_engine.records import Mark


def show(options: Namespace) -> int:
    with reading_game(options.folder) as (_, store):
        loader = PluginLoader.of_game(options.folder, store)
        library, game, faults = loader.gather(), store.game, store.database.note("faults", [])
    lines, used, terms = [], set(), game.language.terms
    for number, recorded in sorted(game.rules.items()):
        binding = library.binding_for(recorded)
        rule = replace(recorded, binding=binding if binding.plugin else None)
        used.add(binding.plugin)
        remarks = [binding.plugin, *(f"{name}={value}" for name, value in binding.figures.items())]
        if rule.running_lecture:
            knowing = _plugin_knowing(rule.text, library, game)
            used.add(knowing)
            remarks += [
                terms(f"Lecture, by {rule.lecture_origin}"),
                knowing and f"(it comes before {knowing})",
            ]
        remarks += [f"marked {rule.mark}"] * bool(rule.mark) + ["(once `serve` has seen it)"] * (
            rule != recorded
        )
        lines.append(f"{number:>4}  {rule.code:<8}{'  '.join(filter(None, remarks))}")
        lines += [f"{'':14}{rule.text}"] * (rule.code != "active")
        if rule.running_lecture:
            lines.append(f"{'':14}{printed(rule.running_lecture, game)}")
    for held in game.under_way:
        for each in held.propositions if held.kind in ("add", "modify") else ():
            plugin = _plugin_knowing(each.text, library, game)
            used.add(plugin)
            if each.lecture and not (plugin and each.is_own_lecture):
                plugin = terms("with a Lecture")
            name = (
                f"#{game.number_shown(held.number)}"
                if held.is_one_proposal
                else f"{held.number}/P{each.number}"
            )
            lines.append(f"{name}  proposed, {plugin or 'no plugin yet'}: {each.text}")
    lines += [
        f"unused: {name} " + terms("(no rule or open Proposition has its wording)")
        for name in sorted(loader.added - used)
    ]
    print_lines([*lines, *(f"refused: {problem}" for problem in loader.problems), *faults])
    return 1 if loader.problems or faults else 0


def _plugin_knowing(text: str, library: Library, game: Game) -> str | None:
    return library.binding_for(Rule(0, text, game.now)).plugin


def new(options: Namespace) -> None:
    with reading_game(options.folder) as (_, store):
        target = find_target(store.game, options.target)
        loader = PluginLoader.of_game(options.folder, store)
        old = loader.gather().get(target.older_code)
    if old and options.name is None:
        source = with_wording(old, loader.source_of(old.name), target, loader.is_a_drop_in(old.name))
        plugin, scenario = write_drafts(options.folder, target, old.name, source)
    else:
        plugin, scenario = write_drafts(options.folder, target, options.name)
    if target.lecture_comes_first:
        note = (
            "Warning: the players gave this rule a Lecture, which comes before any plugin for this wording."
        )
        print(target.language.terms(note))
    elif target.has_lecture:
        note = "This rule has a Lecture, which the plugin will replace: it must do all that the Lecture does."
        print(target.language.terms(note))
    print(f"Wrote {plugin} and {scenario}. Edit them, then:")
    print(f"  nomic plugin test {scenario}")
    print(f"  nomic plugin preview {options.folder} {plugin}")
    print(f"  mv {plugin} {scenario} {options.folder / PLUGINS_FOLDER}")


def test(options: Namespace) -> int:
    files: list[Path] = []
    for path in options.paths:
        found = (
            sorted(path.rglob("*.toml"))
            if path.is_dir()
            else [path.with_suffix(".toml") if path.suffix == ".py" else path]
        )
        files += [file for file in found if _may_be_a_scenario(file)]
    if not files:
        raise InputError(f"{', '.join(map(str, options.paths))}: no scenario (*.toml) there.")
    failed, errors = 0, list[str]()
    for file in files:
        try:
            library = library_with(package_of_scenario(file), *options.plugins, file.parent)
            failures = run_scenario(file, library)
        except InputError as error:
            errors.append(str(error))
            failures = ["it could not be run"]
        print_lines([f"{'FAIL' if failures else 'ok':<5}{file}", *(f"     {line}" for line in failures)])
        failed += bool(failures)
    print(f"{len(files) - failed} of {len(files)} scenarios hold")
    if errors:
        raise InputError("\n".join(dict.fromkeys(errors)))
    return 1 if failed else 0


def _may_be_a_scenario(file: Path) -> bool:
    package = package_around(file)
    return file.name not in ("game.toml", MANIFEST_FILE) and not (
        package and package.ruleset == file.resolve()
    )


def preview(options: Namespace) -> None:
    with reading_game(options.folder) as (_, store):
        loader, candidate = PluginLoader.of_game(options.folder, store), Source.at(options.file)
        without = loader.gather(leave_out=options.file)
        known_problems = set(loader.problems)
        with_it = loader.gather(candidate=candidate)
        if problems := [problem for problem in loader.problems if problem not in known_problems]:
            raise InputError("\n".join(problems))
        differences = previewing.preview(store, without, with_it)
        rules = [*store.game.rules.values(), *store.game.repealed.values()]
        is_bound = any(with_it.binding_for(rule).plugin == candidate.name for rule in rules)
        outranked = [
            r.number for r in rules if _plugin_knowing(r.text, with_it, store.game) == candidate.name
        ]
    unbound = "" if is_bound else " No rule has its wording yet, so it never ran: try it with a scenario."
    if outranked and not is_bound:
        unbound = f" The players gave rule {outranked[0]} a Lecture, which comes before it."
    print_lines(differences or [f"It would have changed nothing.{unbound}"])


def mark(options: Namespace) -> None:
    hosted, name = HostedGame.at(options.folder), None if options.mark == "none" else options.mark
    store = hosted.store
    with hosted.acting() as at:
        rule = store.game.rules.get(options.rule)
        if rule is None:
            raise InputError(f"There is no rule {options.rule} in force.")
        if name == "reviewed" and rule.code != "stale":
            raise InputError(f"Rule {rule.number}'s code is {rule.code}: only stale code can be reviewed.")
        if name == "reviewed" and (lost := _figures_lost(rule)):
            raise InputError(
                f"Rule {rule.number} is run with {', '.join(lost)}, which its text no longer says. "
                f"`nomic plugin new {options.folder} {rule.number}` adds the new wording to its code."
            )
        if name in ("by-hand", "no-code") and rule.binding and rule.binding.exact:
            raise InputError(f"Rule {rule.number} is run by {rule.binding.plugin}, which knows its wording.")
        if name in ("by-hand", "no-code") and rule.running_lecture:
            raise InputError(f"Rule {rule.number} is run by its Lecture, which only the players can change.")
        store.record(entry_for("code", store.referee.impose([Mark(rule.number, name)], at)))
        hosted.load_plugins()
    print(f"Rule {rule.number}'s code is {store.game.rules[rule.number].code}, marked {options.mark}.")


def _figures_lost(rule: Rule) -> list[str]:
    figures = rule.binding.figures if rule.binding and not rule.binding.exact else {}
    return [f"{slot}={value}" for slot, value in figures.items() if value not in numbers_in(rule.text)]
