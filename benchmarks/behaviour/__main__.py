"""Record each side's behaviour in a process of its own, and compare the records."""

import argparse
import hashlib
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks import behaviour

ROOT = Path(__file__).resolve().parents[2]
RECORDS = ROOT / ".behaviour"
RECORDER = Path(__file__).with_name("recording.py")


def git(*arguments: str) -> bytes:
    return subprocess.run(["git", *arguments], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout


def record(data: Path, commit: str | None, parts: list[str]) -> Path:
    """The folder of what that commit does. A commit's is kept, and made again only when the recorder has changed."""
    recipe = hashlib.sha256(RECORDER.read_bytes() + repr((data, parts)).encode()).hexdigest()[:8]
    name = f"{git('rev-parse', '--short', commit).decode().strip()}-{recipe}" if commit else "working-tree"
    if commit and (RECORDS / name).is_dir():
        return RECORDS / name
    RECORDS.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=RECORDS) as scratch:
        tree, made = Path(scratch) if commit else ROOT, Path(scratch, "record")
        if commit:
            with tarfile.open(fileobj=io.BytesIO(git("archive", commit, "src"))) as archive:
                archive.extractall(tree, filter="data")
        settings = {key: value for key, value in os.environ.items() if not key.startswith("CITEGROUND_")}
        settings |= {"PYTHONPATH": str(tree / "src"), "PYTHONHASHSEED": "0", "COLUMNS": "100"}
        command = [sys.executable, "-P", RECORDER, data, ROOT / "examples", made, *parts]
        subprocess.run(command, env=settings, check=True)
        shutil.rmtree(RECORDS / name, ignore_errors=True)
        return made.rename(RECORDS / name)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.behaviour", description=behaviour.__doc__)
    parser.add_argument("data", type=Path, help="the folder of real data sets")
    parser.add_argument("before")
    parser.add_argument("after", nargs="?")
    parser.add_argument("--only", action="append", default=[], metavar="PART", help="one part of recording.py")
    given = parser.parse_args()
    with ThreadPoolExecutor() as both:
        made = both.map(lambda commit: record(given.data.resolve(), commit, given.only), (given.before, given.after))
        sides = [folder.name for folder in made]
    differs = subprocess.run(
        ["git", "--no-pager", "-c", "core.safecrlf=false", "diff", "--no-index", *sides], cwd=RECORDS
    ).returncode
    print("They differ." if differs else "They behave alike.", file=sys.stderr)
    return differs


if __name__ == "__main__":
    sys.exit(main())
