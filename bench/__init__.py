"""Benchmarks, run with `make bench`. docs/speed.md has the method and the figures."""
