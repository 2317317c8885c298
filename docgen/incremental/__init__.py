"""Renders the reference, and only what the last build does not spare. Knows nothing of MkDocs."""
