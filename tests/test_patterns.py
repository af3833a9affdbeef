"""Before Python 3.11.5, `(?:ab)*+` matches wrongly and in silence. Debian 12 has 3.11.2. Write `(?>(?:ab)*)`."""

import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"
PROGRAM = """
import importlib, pkgutil, re, sys
from re import _compiler, _parser

faulty, real = set(), _compiler.compile

def is_faulty(node):
    if isinstance(node, tuple) and node and node[0] is _parser.POSSESSIVE_REPEAT and not _compiler._simple(node[1][2]):
        return True
    return isinstance(node, (tuple, list, _parser.SubPattern)) and any(map(is_faulty, node))

def watch(pattern, flags=0):
    frame = sys._getframe(1)
    while frame.f_globals["__name__"] == "re":
        frame = frame.f_back
    is_ours = frame.f_globals["__name__"].startswith(("citeground", "__main__"))
    if is_ours and isinstance(pattern, str) and is_faulty(_parser.parse(pattern, flags)):
        faulty.add(pattern[:80])
    return real(pattern, flags)

_compiler.compile = watch
import citeground
re.compile("(?:ab)*+")
for module in pkgutil.walk_packages(citeground.__path__, "citeground."):
    if not module.name.endswith("__main__"):
        try:
            importlib.import_module(module.name)
        except ModuleNotFoundError:
            pass
for path in sys.argv[1:]:
    citeground.check(citeground.read_document(path))
print(*sorted(faulty), sep="\\0", end="")
"""


def test_no_pattern_repeats_a_group_possessively():
    command = [sys.executable, "-X", "utf8", "-c", PROGRAM, *EXAMPLES.glob("*.md")]
    found = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout.split("\0")
    assert found == ["(?:ab)*+"]
