"""Time stepper beside its peers, and print Markdown tables: python -m benchmarks [PART ...]"""

import argparse
import secrets
from importlib import import_module
from pathlib import Path

PARTS = (
    "recording",
    "scaling",
    "density",
    "frames",
    "exports",
    "survey",
    "browser",
    "course",
    "memory",
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument(
        "--seed", type=int, default=secrets.randbelow(10_000), help="default: a new one"
    )
    parser.add_argument("--tables", type=Path, help="a folder of tables for the survey to take too")
    options = parser.parse_args()
    print(f"Seed {options.seed}")
    for part in options.parts or PARTS:
        tables = {"folder": options.tables} if part == "survey" else {}
        import_module(f"benchmarks.{part}").run(options.seed, **tables)
