"""Which files hold tests."""

import re
from functools import lru_cache

_WORD = re.compile(r"(?:^|[/_.-])(?:unit_?|g|conf)?test(?:s|ing|suite|utils?)?(?:[/_.-])", re.IGNORECASE)
_CAMEL_CASE = re.compile(r"(?:^|/)Test[A-Z]|[a-z0-9]Tests?[./]")


@lru_cache(maxsize=1 << 16)
def is_test(path: str) -> bool:
    """Whether the name of a file or of one of its folders says that it holds tests."""
    return bool(_WORD.search(path) or _CAMEL_CASE.search(path))
