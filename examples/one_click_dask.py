"""The study of one_click.py, on Dask, with the same result."""

import argparse
import sys

from one_click import study

try:
    from distributed import Client, LocalCluster
except ModuleNotFoundError:
    sys.exit('This example needs Dask: run `pip install "dask[distributed]"`.')

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", type=int, nargs="?", default=1_000_000, help="for each row")
    boards = parser.parse_args().boards

    # For a real cluster, give Client its address. Each worker needs fastmines installed.
    with (
        LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        study(boards, client.get_executor())
