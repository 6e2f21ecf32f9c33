"""Peak memory of a match that writes a hundred thousand decisions, and a million.

Each match has a process of its own. It needs the parquet extra, and Linux or macOS.
"""

import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

DEALS_FOR_100_000 = 3900  # of the match below


def write(file, deals):
    import prial

    start = time.process_time()
    prial.match("brag", ["random", *["caller"] * 2], deals=int(deals), seed=1, decisions=file)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(peak / (1e6 if sys.platform == "darwin" else 1e3), time.process_time() - start)


def rows_in(file):
    if file.suffix == ".csv":
        with file.open(encoding="utf-8") as lines:
            return sum(1 for _ in lines) - 1
    from pyarrow.parquet import read_metadata

    return read_metadata(file).num_rows


def main():
    print(f"{'':10}{'decisions':>11}{'peak MB':>9}{'file MB':>9}{'a second':>10}")
    for suffix in "csv", "parquet":
        for times in 1, 10:
            with TemporaryDirectory() as folder:
                file = Path(folder, f"decisions.{suffix}")
                line = [sys.executable, __file__, file, str(times * DEALS_FOR_100_000)]
                peak, seconds = map(float, subprocess.check_output(line).split())
                rows, size = rows_in(file), file.stat().st_size / 1e6
            print(f"{suffix:10}{rows:11,}{peak:9.1f}{size:9.1f}{rows / seconds:10,.0f}", flush=True)


if __name__ == "__main__":
    write(*sys.argv[1:]) if sys.argv[1:] else main()
