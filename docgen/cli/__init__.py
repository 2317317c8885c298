"""Arguments, progress and exit status. A command imports its work when it runs, so that the others start fast."""
