"""What `serve --demo` starts with. Its memos go through the real check and review; its traffic is made up."""

from datetime import UTC, datetime
from pathlib import Path

from citeground.corpus.ages import corpus_date
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sync.importing import import_files
from citeground.guard.guard import Guard
from citeground.model.errors import CorpusError
from citeground.service.accounts.passwords import hashed
from citeground.service.accounts.users import User, add_user
from citeground.service.audit.log import OPERATOR
from citeground.service.database.connection import Database
from citeground.service.database.tokens import new_id
from citeground.service.demo.traffic import MODELS, replay
from citeground.service.monitoring.settings import Monitoring
from citeground.service.review.access import open_memo, sections_of
from citeground.service.review.certificate import certify
from citeground.service.review.decisions import Seen, sign_off
from citeground.service.review.intake import Submission, submit
from citeground.service.review.workers import Workers

_DATA = Path(__file__).with_name("data")
_ATTORNEY = User(name="attorney", full_name="Demo Attorney", is_attorney=True)
_AUTHOR = User(name="author", full_name="Demo Author")
_ADMIN = User(name="admin", full_name="Demo Admin", is_admin=True)
_QUESTIONS = {"opposition": None, "research": "Can our client still apply for asylum?", "claim": None, "letter": None}


def import_examples(corpus: Path) -> None:
    """An invented opinion, so that there is a passage to show."""

    def reject(place: str, cause: str) -> None:
        raise CorpusError(f"{place}: {cause}")

    import_files("jsonl", [_DATA / "opinions.jsonl"], CorpusFolder(corpus, will_be_written=True), reject=reject)


def fill(database: Database, guard: Guard, settings: Monitoring) -> str:
    """Returns the accounts' password."""
    password_hash = hashed(password := new_id())
    with database.writing() as connection:
        for user in _ADMIN, _ATTORNEY, _AUTHOR:
            add_user(connection, OPERATOR, user, password_hash)
    ids, workers = {}, Workers(database, guard)
    for name, question in _QUESTIONS.items():
        text = (_DATA / f"{name}.md").read_text(encoding="utf-8")
        given = Submission(text=text, question=question, model=MODELS[-1], people=[_ATTORNEY.name])
        ids[name] = submit(database, _AUTHOR, given)
        workers.do_one()
    _review(database, ids["letter"])
    replay(database, settings, _ATTORNEY, datetime.now(UTC), corpus_date(guard.checker.engine.folder))
    return password


def _review(database: Database, id: str) -> None:
    with database.reading() as connection:
        sections = sections_of(connection, open_memo(connection, _ATTORNEY, id)[1])
    for revision, section in enumerate(sections):
        sign_off(database, _ATTORNEY, Seen(id, 1, revision), section.number)
    certify(database, _ATTORNEY, Seen(id, 1, len(sections)), attests=True)
