"""One file's text to its summary. Knows no other file, and not even the module's own name."""
