"""Questions put to the records of an export. Knows nothing of front ends, comments or pages."""
