"""Jinja templates, which a host overrides by putting a file of the same name in the game's templates/."""

import logging
import re
from collections.abc import Callable, Mapping, MutableMapping
from dataclasses import replace
from functools import partial, wraps
from itertools import chain
from pathlib import Path
from types import CodeType
from typing import Any

import jinja2
from jinja2.bccache import Bucket

from gateway.config.tables import Settings
from gateway.game.package import GamePackage
from gateway.game.seals import public_entry
from gateway.game.store import GameStore
from gateway.mail.draft import Draft
from gateway.mail.links import mailto
from gateway.storage.entries import Entry
from gateway.views.buttons import paragraphs_of
from gateway.views.direction import with_names_in_place
from gateway.views.keyed_links import marked, without_marks
from gateway.views.long_ruleset import LongRuleset
from gateway.views.procedure import Procedure
from rules_engine import Round
from rules_engine.referee import Referee

log = logging.getLogger(__name__)

TEMPLATES_FOLDER = "templates"
# The site gives them. Their names are known here so that a host's page can be checked without it.
PAGE_FILTERS = ("as_of_now", "is_past", "linked", "masked", "subject")
_FOR_ANY_LANGUAGE = Path(__file__).with_name(TEMPLATES_FOLDER)


class _Compiled(jinja2.BytecodeCache):
    """Keeps compiled templates for the process, since each scenario has a game of its own."""

    def __init__(self) -> None:
        self._code: dict[str, tuple[str, CodeType | None]] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        checksum, code = self._code.get(bucket.key, ("", None))
        bucket.code = code if checksum == bucket.checksum else None

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = (bucket.checksum, bucket.code)


# A template is compiled differently if its values pass through a function.
_COMPILED, _COMPILED_WITH_MASK = _Compiled(), _Compiled()


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own gives a ChainMap, whose walk at each import costs as much as rendering a receipt."""
        return {**self.globals, **d} if d else self.globals


def _log_fault(path: str, error: Exception) -> None:
    log.error("%s failed, so the built-in template is used: %s", path, error)


class Templates:
    def __init__(
        self,
        settings: Settings,
        store: GameStore,
        on_fault: Callable[[str, Exception], None] = _log_fault,
        *,
        referee: Referee | None = None,
    ) -> None:
        """Templates learn of the procedure from `referee`, which by default is the store's."""
        self._overrides = settings.folder / TEMPLATES_FOLDER
        self._on_fault = on_fault
        self._referee = store.referee
        package = store.package
        self._originals = package.language.templating.FOLDER
        own, shipped = package.folder / TEMPLATES_FOLDER, [self._originals, _FOR_ANY_LANGUAGE]
        self._built_in = _environment(settings, package, shipped, reloads=False)
        # The host's come first, then the package's, then the language's.
        self._layers = {
            self._overrides: _environment(settings, package, [self._overrides, own, *shipped]),
            own: _environment(settings, package, [own, *shipped]),
        }
        address = marked(settings.game.address)
        procedure = Procedure(referee or store.referee, address, partial(on_fault, "a form"))
        for environment in (self._built_in, *self._layers.values()):
            environment.filters.update(procedure.filters())
            environment.globals.update(procedure.functions())
        self._with_html = {path.stem for each in (own, *shipped) for path in (each / "mail").glob("*.html")}

    def extend(
        self, filters: Mapping[str, Any], functions: Mapping[str, Any], mask: Callable[[Any], Any]
    ) -> None:
        """Before any is rendered. `mask` gets each value before it is escaped, or a filter can cut it."""
        for environment in (self._built_in, *self._layers.values()):
            environment.filters = {name: _masking(each, mask) for name, each in environment.filters.items()}
            environment.filters.update(filters)
            environment.globals.update(functions)
            environment.finalize, environment.bytecode_cache = mask, _COMPILED_WITH_MASK

    def render(self, template: str, /, *, reader: str | None = None, **values: Any) -> str:
        """No template is given a sealed move, but those of the `reader`: the one player that it is for.

        The links of a mail are marked, for the Mailer to give them keys.
        """
        with self._referee.concealing(reader, values.get("move") if reader else None):
            text = self._render(template, {name: self._seen(each, reader) for name, each in values.items()})
        if template.endswith(".html"):
            game = self._referee.game
            text = with_names_in_place(text, chain(game.scores, game.former_names))
        return text if template.startswith("mail/") else without_marks(text)

    def _seen(self, value: Any, reader: str | None) -> Any:
        game = self._referee.game
        if isinstance(value, Round) and value.outcome == "open":
            return game.invitation(value.number) or value
        if isinstance(value, Entry) and not (reader and value.heard and value.heard.player == reader):
            return public_entry(value, game)
        return value

    def _render(self, template: str, values: dict[str, Any]) -> str:
        """If a template fails, the one that it overrides is used, so that the mail still goes out."""
        for folder, environment in self._layers.items():
            if folder.is_dir():
                try:
                    return environment.get_template(template).render(values)
                except Exception as error:
                    self._on_fault(str(folder / template), error)
        return self._built_in.get_template(template).render(values)

    def draft(self, template: str, /, **values: Any) -> Draft:
        """The first line of mail/NAME.txt is the subject. mail/NAME.html, if it exists, is the HTML part."""
        subject, _, text = self.render(f"mail/{template}.txt", **values).lstrip().partition("\n")
        html = None
        if template in self._with_html:
            html = self.render(f"mail/{template}.html", subject=subject, **values)
        return Draft(subject.strip(), re.sub(r"\n{3,}", "\n\n", text.strip("\n")) + "\n", html)

    def with_buttons(self, draft: Draft, body: str = "") -> Draft:
        """With an HTML part if it has none and has links. `body` is a player's text, which comes first."""
        paragraphs = paragraphs_of(draft.text.removeprefix(body).lstrip("\n").removeprefix("-- \n"))
        if draft.html or not any(line.link for lines in paragraphs for line in lines):
            return draft
        html = self.render("mail/_buttons.html", subject=draft.subject, body=body, paragraphs=paragraphs)
        return replace(draft, html=html)

    def problems(self) -> list[str]:
        """The templates that do not compile, and those of the host that override nothing."""
        found = []
        *_, packaged = self._layers.values()
        for folder, environment in self._layers.items():
            for path in sorted(path for path in folder.rglob("*") if path.is_file()):
                name = path.relative_to(folder).as_posix()
                try:
                    environment.get_template(name)
                except (jinja2.TemplateError, UnicodeError) as error:
                    found.append(f"{path}, line {getattr(error, 'lineno', 1)}: {error}")
                if name not in packaged.list_templates():
                    found.append(f"{path}: overrides nothing; the originals are in {self._originals}")
        return found


def _masking(function: Callable[..., Any], mask: Callable[[Any], Any]) -> Callable[..., Any]:
    @wraps(function)
    def call(*values: Any, **named: Any) -> Any:
        return function(*[mask(each) if type(each) is str else each for each in values], **named)

    return call


def _environment(
    settings: Settings, package: GamePackage, folders: list[Path], *, reloads: bool = True
) -> jinja2.Environment:
    """`original/NAME` is the language's own, so that a template can extend the one that it overrides."""
    search = jinja2.FileSystemLoader(folders, encoding="utf-8-sig")
    originals = jinja2.FileSystemLoader(folders[-2:], encoding="utf-8-sig")
    environment = _Environment(
        loader=jinja2.ChoiceLoader([search, jinja2.PrefixLoader({"original": originals})]),
        autoescape=jinja2.select_autoescape(["html", "xml", "svg"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=reloads,
        bytecode_cache=_COMPILED,
    )
    environment.filters.update(package.language.templating.filters(settings.game.zone))
    environment.filters.update(dict.fromkeys(PAGE_FILTERS, jinja2.StrictUndefined))
    environment.globals.update(
        package.language.templating.functions(),
        currency=package.currency,
        long_ruleset=LongRuleset(environment),
        game_name=settings.game.name,
        game_address=settings.game.address,
        site_url=settings.site.url,
        time_zone=partial(package.language.phrases.zone_name, settings.game.zone),
        mailto=partial(mailto, marked(settings.game.address)),
    )
    return environment
