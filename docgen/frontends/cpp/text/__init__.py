"""What a file's bytes tell without a compiler: directives, comments and the written form of declarations."""
