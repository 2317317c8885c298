"""The adapter to MkDocs: the plugin, and the commands that run MkDocs with it."""
