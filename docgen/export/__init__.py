"""The index in forms that outlive a build: records, JSON with its schema, and Markdown."""
