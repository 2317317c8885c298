"""Folders as dictionaries."""

from textwrap import dedent


def write_files(root, files):
    """Text is dedented and loses its first line end, so that line 1 is the first one written."""
    root.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).removeprefix("\n").encode())
    return root


def read_files(root):
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in sorted(root.rglob("*")) if path.is_file()}


def differences(first, second):
    """The names of the files that two folders do not hold alike."""
    first, second = read_files(first), read_files(second)
    return sorted(name for name in first.keys() | second.keys() if first.get(name) != second.get(name))
