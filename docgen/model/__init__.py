"""Plain data, joined by id. Imports nothing else of docgen's and does no I/O."""
