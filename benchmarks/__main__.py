"""Time stepper beside its peers, and print Markdown tables: python -m benchmarks [PART ...]"""

import argparse
import secrets
from importlib import import_module

PARTS = ("recording", "density", "frames", "exports", "browser")

parser = argparse.ArgumentParser("python -m benchmarks")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
parser.add_argument(
    "--seed", type=int, default=secrets.randbelow(10_000), help="default: a new one"
)
options = parser.parse_args()
print(f"Seed {options.seed}")
for part in options.parts or PARTS:
    import_module(f"benchmarks.{part}").run(options.seed)
