"""Looking back: the log, the journal and files to keep."""
