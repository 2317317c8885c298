"""Questions put to the records of an export. Of the front ends it knows only the readers of signatures."""
