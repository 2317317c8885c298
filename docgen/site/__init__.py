"""The MkDocs plugin, and the writing of the site. The only package that knows MkDocs."""
