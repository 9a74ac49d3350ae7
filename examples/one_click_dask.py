"""The study of one_click.py, on Dask, with the same result.

Usage: python one_click_dask.py [BOARDS]
"""

import sys

from one_click import study

try:
    from distributed import Client, LocalCluster
except ModuleNotFoundError:
    sys.exit('This example needs Dask: run `pip install "dask[distributed]"`.')

if __name__ == "__main__":
    # For a real cluster, give Client its address. Each worker needs fastmines installed.
    with (
        LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        study(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000, client.get_executor())
