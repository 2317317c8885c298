"""What can be read from a file's bytes without a compiler: directives, comments and the written form of declarations."""
