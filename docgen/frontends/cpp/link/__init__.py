"""From the facts of all files to symbols and references, joined by id."""
