"""Pack what a user of a release would have stored, and what that release then told them.

    git archive 703bb73 src | tar -x -C /tmp/release
    PYTHONPATH=/tmp/release/src python tests/released/make.py tests/released/703bb73.tar.xz

It runs on the release's code, and so imports the release's modules.
"""

import json
import os
import shutil
import subprocess
import sys
import tarfile
from contextlib import chdir, closing
from datetime import date
from pathlib import Path

from citeground.accounts.keys import create_key
from citeground.accounts.passwords import hashed
from citeground.accounts.users import User, add_user
from citeground.database.connection import Database
from citeground.review.access import items_of, open_memo, sections_of
from citeground.review.certificate import certify
from citeground.review.decisions import Seen, decide, sign_off
from citeground.review.intake import Submission, submit
from citeground.review.workers import Workers

from citeground import Guard

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
# The stores record where their inputs lay, so they are made in a folder that says nothing of the machine.
FOLDER = Path("/tmp/example-firm")
CORPUS, GRAPH = ["--corpus", "corpus"], ["--graph", "graph"]
QUESTIONS = {
    "opinions": ["search", "notice of a defect", *CORPUS, *GRAPH],
    "decisions": ["search", "борг за договором позики", *CORPUS, *GRAPH],
    "most cited": ["graph", "most-cited", *GRAPH],
    "citing": ["graph", "citing", "ст. 625 ЦК", *GRAPH],
    "cited together": ["graph", "co-cited", "ст. 625 ЦК", *GRAPH],
}
MEMO = """# Duty

A port must inspect. *Quillfeather Ferries, Inc. v. Port Authority*, 347 U.S. 483 (1954).

# Remedy

{}Damages follow. *Lanternfield Co. v. Borough of Westmere*, 212 F. Supp. 3d 401 (S.D.N.Y. 2016).
They run from the day of the loss. *Marrowgate Holdings LLC v. City of Eastwick*, 310 F. Supp. 3d 77 (D. Mass. 2018).
""".format("The boat was late and the cargo spoiled. " * 10)
ATTORNEY = User(name="attorney", full_name="The Attorney", is_attorney=True, knows_limits=True)


def command(*arguments):
    return subprocess.run([sys.executable, "-m", "citeground", *arguments], check=True, stdout=subprocess.PIPE).stdout


def make_stores():
    for kind, name in ("csv", "authorities.csv"), ("jsonl", "opinions.jsonl"):
        command("corpus", "import", kind, f"examples/{name}", *CORPUS)
    command("graph", "build", "examples/invented_decisions.jsonl", *GRAPH)
    command("corpus", "index", *CORPUS, *GRAPH)
    return {
        name: {"arguments": arguments, "answer": json.loads(command(*arguments, "--format", "json"))}
        for name, arguments in QUESTIONS.items()
    }


def make_memo(database, title, *, is_finished):
    memo = submit(database, ATTORNEY, Submission(text=MEMO, title=title, as_of=date(2025, 6, 2)))
    Workers(database, Guard()).do_one()

    def parts():
        with database.reading() as connection:
            _, version = open_memo(connection, ATTORNEY, memo)
            return Seen(memo, 1, version.revision), items_of(connection, version), sections_of(connection, version)

    _, items, sections = parts()
    for item in items if is_finished else items[:2]:
        decision = "overridden" if item.verdict == "wrong" else "confirmed"
        decide(database, ATTORNEY, parts()[0], item.number, decision, f"Reason {item.number}.")
    for section in sections if is_finished else sections[:1]:
        sign_off(database, ATTORNEY, parts()[0], section.number)
    if is_finished:
        certify(database, ATTORNEY, parts()[0], attests=True)
    return memo


def make_database():
    with closing(Database("service.db")) as database:
        with database.writing() as connection:
            add_user(connection, "(command line)", ATTORNEY, hashed("ferry hazard warning"))
        return {
            "key": create_key(database, "example", 0, ATTORNEY.name)[1],
            "reviewed": make_memo(database, "Reviewed", is_finished=True),
            "half decided": make_memo(database, "Half decided", is_finished=False),
        }


def without_its_owner(member):
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)


if __name__ == "__main__":
    archive = Path(sys.argv[1]).resolve()
    FOLDER.mkdir()
    with chdir(FOLDER):
        os.environ["XDG_DATA_HOME"] = str(FOLDER / "unused")
        shutil.copytree(EXAMPLES, "examples")
        told = {"questions": make_stores(), **make_database()}
        Path("told.json").write_text(json.dumps(told, ensure_ascii=False, indent=2), encoding="utf-8")
        with tarfile.open(archive, "w:xz") as packed:
            for name in "corpus", "graph", "service.db", "told.json":
                packed.add(name, filter=without_its_owner)
    shutil.rmtree(FOLDER)
