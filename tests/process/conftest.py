import sys

# These tests use POSIX signals and resource limits.
collect_ignore_glob = ["*"] if sys.platform == "win32" else []
