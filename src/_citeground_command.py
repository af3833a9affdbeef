"""What the `citeground` script runs. It is outside the package, so that it can catch Ctrl-C while that loads."""

import sys


def main() -> None:
    try:
        from citeground import cli
    except KeyboardInterrupt:
        sys.exit(130)
    cli.main()
