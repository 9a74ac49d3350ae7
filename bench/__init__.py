"""The benchmark suite. Run it with `make bench`, or `python -m bench --help`."""
