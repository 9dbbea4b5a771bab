"""Regular expressions that are compiled when first used, since one skill needs few of them."""

import re
from typing import Any, cast


class _Uncompiled:
    def __init__(self, source: str | bytes, flags: int) -> None:
        self.pattern, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        method = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, method)
        return method


def regex[T: (str, bytes)](source: T, flags: int = 0) -> re.Pattern[T]:
    return cast("re.Pattern[T]", _Uncompiled(source, flags))
