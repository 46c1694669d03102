import argparse
import os
import platform
import re
import resource
import tempfile
from pathlib import Path

from tests.bench.measures import Bench
from tests.support.games import ROOT

MEASURES = [
    *("relay", "slow_disk", "burst", "lectures", "replay"),
    *("growth", "replay_growth", "serve_growth", "site"),
    *("restart", "vote", "digest"),
]

parser = argparse.ArgumentParser(prog="python -m tests.bench", description="Measures, beside the baselines.")
parser.add_argument("--mailman", type=Path, required=True, help="Mailman 3's command")
parser.add_argument("measures", nargs="*", help=f"some of: {' '.join(MEASURES)}")
options = parser.parse_args()
if unknown := set(options.measures) - set(MEASURES):
    parser.error(f"no such measure: {' '.join(unknown)}")

resource.setrlimit(resource.RLIMIT_NOFILE, resource.getrlimit(resource.RLIMIT_NOFILE)[1:] * 2)
model = re.search(r"model name\s*: (.*)|$", Path("/proc/cpuinfo").read_text())[1] or platform.machine()
print(f"{len(os.sched_getaffinity(0))} cores, {model}, Python {platform.python_version()}", flush=True)
# Beside the project, since /tmp may be in memory, where flushing to disk costs nothing.
with tempfile.TemporaryDirectory(prefix=".bench-", dir=ROOT) as folder:
    bench = Bench(Path(folder), options.mailman.absolute())
    for name in options.measures or MEASURES:
        for line, is_met in getattr(bench, name)():
            print(f"{'met ' if is_met else 'MISS'}  {line}", flush=True)
