"""The data that the site's scripts load on demand: search, the tree, hover cards and call graphs."""
