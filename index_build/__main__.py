"""The command that builds the index, or verifies the one that is shipped."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from citeground.corpus.layers import BUILTIN_FOLDER
from citeground.corpus.store.schema import SUFFIX
from index_build.building import PARTS, build
from index_build.verifying import faults, record


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m index_build", description="Compile the built-in index.")
    parser.add_argument("data", type=Path, help="the folder of data sets that the manifests describe")
    parser.add_argument("parts", nargs="*", metavar="part", help=f"any of {', '.join(PARTS)} (default: all)")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--output", type=Path, default=BUILTIN_FOLDER)
    action.add_argument("--verify", action="store_true", help="compare the shipped index with a build, and record that")
    arguments = parser.parse_intermixed_args()
    if not arguments.data.is_dir():
        parser.error(f"{arguments.data}: no such folder")
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    arguments.output.mkdir(parents=True, exist_ok=True)
    for part in arguments.parts or PARTS:
        if arguments.verify:
            _verify(part, arguments.data)
            continue
        build(part, arguments.data, arguments.output)
        if arguments.output == BUILTIN_FOLDER:
            record(part, arguments.data)
        print(f"{part}: {(arguments.output / f'{part}{SUFFIX}').stat().st_size / 1e6:.1f} MB")


def _verify(part: str, data: Path) -> None:
    with TemporaryDirectory() as scratch:
        if found := faults(part, data, Path(scratch)):
            raise SystemExit(f"{part}: the shipped index differs from a new build in {', '.join(found)}; rebuild it")
    record(part, data)
    print(f"{part}: verified")


if __name__ == "__main__":
    main()
