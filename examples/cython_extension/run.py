"""Call easiest.pyx. Usage: cythonize -i easiest.pyx && python run.py [BOARDS]"""

import sys

from easiest import easiest

import fastmines as fm

index, bbbv = easiest(1, int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)
print(f"board {index} of seed 1 has a 3BV of {bbbv}")
print(fm.render(fm.generate_board(16, 30, 99, seed=1, index=index), mine="*", zero="."))
