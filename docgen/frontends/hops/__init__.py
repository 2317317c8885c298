"""The calls that native code makes without naming their target: through a pointer, a name or a template argument.

Clang cannot see them, and much of the code that makes them does not compile on its own. So this package reads the text
of the few definitions that matter, and takes the meaning of each name from the references that stand there.
"""
