"""Runs the `main` of each benchmark named, or of all of them."""

import os
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

NAMES = (
    "screen",
    "table",
    "searches",
    "waits",
    "saves",
    "campaigns",
    "library",
    "bestiary",
    "packs",
    "forecast",
    "formulas",
    "hosting",
    "browsers",
)

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"No such benchmark: {', '.join(unknown)}. There are: {', '.join(NAMES)}.")
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or NAMES:
    print(f"\n## {name}\n", flush=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["ULTENOR_HOME"] = str(Path(home))
        import_module(f"tests.benchmarks.{name}").main()
