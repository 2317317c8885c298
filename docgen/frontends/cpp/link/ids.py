"""Ids that stay the same when lines move."""

from hashlib import blake2b


class Ids:
    """Twins are told apart by their file, and then by their order."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._twins: dict[str, int] = {}

    def new(self, identity: str, file: str) -> str:
        if (short := _hashed(identity)) in self._taken:
            identity = f"{identity}\0{file}"
            self._twins[identity] = count = self._twins.get(identity, 0) + 1
            short = _hashed(f"{identity}\0{count}")
        self._taken.add(short)
        return short


def _hashed(identity: str) -> str:
    return blake2b(identity.encode(errors="surrogateescape"), digest_size=7).hexdigest()
