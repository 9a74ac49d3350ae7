"""The 3BV of expert boards."""

import argparse

import fastmines as fm

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("boards", type=int, nargs="?", default=10_000_000, help="how many to sample")
size = parser.parse_args().boards
boards = fm.sample_stats(16, 30, 99, size, seed=1, workers=-1).bbbv  # boards[k] have a 3BV of k

least, most = boards.min(), boards.max()
print(f"{size:,} expert boards: mean 3BV {boards.mean():.2f}, least {least}, most {most}")
for low in range(least // 10 * 10, most + 1, 10):
    share = boards[low : low + 10].sum() / size
    print(f"{low:3}-{low + 9:3} {share:10.5%} {'#' * round(250 * share)}")
