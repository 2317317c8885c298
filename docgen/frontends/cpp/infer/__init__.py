"""What a build system would have said: include roots, languages, standards, macros, absent headers."""
