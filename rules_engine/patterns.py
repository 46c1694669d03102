"""Regular expressions that are compiled at first use. There are hundreds, and a command needs few."""

import re
from typing import Any, AnyStr, cast


class LazyPattern:
    """Has the methods and attributes of a compiled pattern. The functions of `re` do not take it."""

    def __init__(self, source: str | bytes, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # `copy` and `pickle` ask before there is a source
            raise AttributeError(name)
        found = getattr(re.compile(self._source, self._flags), name)
        setattr(self, name, found)
        return found


def lazy_pattern(source: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    return cast("re.Pattern[AnyStr]", LazyPattern(source, flags))
