"""From a parsed unit to the facts of its files. Runs in the workers."""
