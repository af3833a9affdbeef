"""The manual's examples run, and say what the product says."""

import re
import shlex
import shutil
from pathlib import Path

import docx
import pytest

import citeground
from citeground.model.finding import Rule
from citeground.settings import PUBLISHERS
from tests.evaluation.graphs import require_the_extra

ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


@pytest.fixture(autouse=True)
def _beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def test_the_readme_shows_real_output():
    report = citeground.render(citeground.check(citeground.read_document("examples/us_brief.md"))).splitlines()
    [shown] = blocks("README.md", "text")
    assert [line for line in shown.splitlines() if line != "..." and line not in report] == []
    [picture] = re.findall(r'<img src="(.*?)"', page("README.md"))
    assert (ROOT / picture).exists()


def steps(guide, language):
    """Each example of a guide, with the output that is shown next."""
    return re.findall(rf"```{language}\n([^`]*)```[^`]*```text\n([^`]*)```", page(f"docs/guides/{guide}.md"))


def assert_shows(shown, output):
    """A line of three dots stands for any lines."""
    lines = (r"(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in shown.splitlines())
    assert re.fullmatch("".join(lines), output.rstrip("\n") + "\n"), output


def follow(run, guide):
    commands = steps(guide, "sh")
    assert len(commands) == page(f"docs/guides/{guide}.md").count("\nciteground check ")
    for command, shown in commands:
        ran = run(*shlex.split(command)[1:])
        assert_shows(shown, ran.out + ran.err)


def test_the_guide_to_your_brief_ends_in_three_tracked_changes(run):
    follow(run, "your-brief")
    body = docx.Document("checked.docx").element
    assert body.xpath("//w:del//w:delText/text()") == ["1968", "short", "2"]
    assert body.xpath("//w:ins//w:t/text()") == ["1986", "reasonable", "3"]


def test_the_guide_to_other_filings_shows_its_real_exhibit(run):
    follow(run, "other-filings")
    rows = [row.cells for table in docx.Document("exhibit.docx").tables for row in table.rows[1:]]
    made = [tuple(" ".join(cells[column].text.split()) for column in (0, 2, 3)) for cells in rows]
    assert re.findall(r"(?m)^\| (\d) \| (.*) \| (.*) \|$", page("docs/guides/other-filings.md")) == made


def test_the_guide_to_the_guard_shows_real_output(capsys):
    *examples, _ = steps("chat-application", "python")
    assert len(examples) == len(blocks("docs/guides/chat-application.md", "python")) - 1
    session = {}
    for code, shown in examples:
        exec(code, session)
        assert_shows(shown, capsys.readouterr().out)


def test_the_guide_to_the_proxy_shows_real_output(tmp_path, monkeypatch, capsys):
    pytest.importorskip("fastapi", reason="needs the server extra")
    pytest.importorskip("openai", reason="needs the llm extra")
    from tests.llm.chat_server import completion
    from tests.service.web.upstream import proxying

    code, shown = steps("chat-application", "python")[-1]
    with proxying(tmp_path) as proxy:
        proxy.script = lambda _: completion("See Smith v. Jones, 347 U.S. 483 (1954).")
        monkeypatch.setenv("APP_KEY", proxy.headers["Authorization"].split()[1])
        capsys.readouterr()
        address = str(proxy.base_url).rstrip("/")
        assert "http://127.0.0.1:8000" in code
        exec(code.replace("http://127.0.0.1:8000", address), {})
    assert_shows(shown, capsys.readouterr().out)


def test_the_python_examples_run(capsys):
    for code in (
        code
        for name in ("README", "docs/checking", "docs/online", "docs/guard", "docs/marked-files")
        for code in blocks(f"{name}.md", "python")
    ):
        exec(code, {})
    assert capsys.readouterr().out.startswith("wrong 347 U.S. 483 is Brown")


@pytest.mark.parametrize(
    "command",
    [line for name in ("checking", "corpus", "importing") for line in blocks(f"docs/{name}.md", "sh")[0].splitlines()],
)
def test_the_commands_run(run, command):
    assert run(*shlex.split(command)[1:]).status == (1 if " check " in command else 0)


@pytest.mark.parametrize("name", ["graph", "search", "evaluation"])
def test_a_page_s_commands_run_in_their_order(run, name):
    require_the_extra()
    commands = blocks(f"docs/{name}.md", "sh")[0].splitlines()
    assert [run(*shlex.split(command)[1:]).status for command in commands] == [0] * len(commands)


def test_the_example_of_asking_runs(run, capsys):
    assert [run(*shlex.split(line)[1:]).status for line in blocks("docs/ask.md", "sh")[0].splitlines()] == [0, 0]
    exec(blocks("docs/ask.md", "python")[0], {})
    assert "A buyer shall give notice" in capsys.readouterr().out


def test_the_example_of_a_policy_is_read():
    Path("firm.toml").write_text(blocks("docs/guard.md", "toml")[0], encoding="utf-8")
    assert citeground.Guard("firm.toml").check_output("No.").notices == ("Drafted by AI for review by your attorney.",)


def test_the_example_of_quotations_has_three_faults_and_one_sound_quotation(run):
    importing, checking = (shlex.split(line)[1:] for line in blocks("docs/quotations.md", "sh")[0].splitlines())
    assert (run(*importing).status, run(*checking).status) == (0, 1)
    report = citeground.check(citeground.read_document("examples/us_quotations.md"), corpus="my-corpus")
    rules = [[finding.rule for finding in citation.findings] for citation in report.citations]
    assert rules == [["quote-altered"], ["quote-altered"], ["pin-mismatch"], []]


def test_every_link_between_pages_leads_somewhere():
    for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text(encoding="utf-8")):
            assert (path.parent / target).exists()
            headings = re.findall(r"(?m)^#+ (.*)", page(path.parent / target if target else path)) if anchor else []
            assert not anchor or anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@pytest.mark.parametrize("name", ["us", "ukraine", "uk-eu"])
def test_the_table_of_keys_is_true(name):
    table = dict(re.findall(r"^\| `(.+?)` \| `([a-z]{2}:.+?)` \|$", page(f"docs/{name}.md"), re.MULTILINE))
    assert len(table) > 8
    assert {written: citeground.extract(written)[0].key for written in table} == table


def test_every_input_of_the_index_is_documented():
    manifests = (ROOT / "src/citeground/corpus/builtin").glob("*.manifest.json")
    tables = {name for each in manifests for name in re.findall(r"(\w+)\.jsonl\.xz", page(each))}
    assert len(tables) > 20
    assert tables - set(re.findall(r"(\w+)`", page("docs/built-in-index.md"))) == set()


def test_every_rule_and_public_name_is_documented():
    assert [rule for rule in Rule if f"| `{rule}` |" not in page("docs/rules.md")] == []
    assert [name for name in citeground.__all__ if f"`{name}" not in page("docs/checking.md")] == []


def test_every_setting_is_documented():
    named = set(re.findall(r'"(CITEGROUND_[A-Z_]+)"', page("src/citeground/settings.py")))
    settings = named | {f"CITEGROUND_{publisher}_URL" for publisher in PUBLISHERS}
    assert set(re.findall(r"CITEGROUND_[A-Z_]+", page("docs/settings.md"))) == settings


def test_the_architecture_names_the_file_of_every_rule():
    package, page = ROOT / "src/citeground", (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| (`.*) \| (.*) \|$", page.partition("| rule | file |")[2])
    named = {
        rule: re.findall(r"`(\w+/\w+\.py|verdict\.py)`", files)
        for rules, files in rows
        for rule in re.findall("`(.+?)`", rules)
    }
    assert set(named) == set(Rule)
    for rule, names in named.items():
        paths = [next(p for p in (package / "checks" / name, package / name) if p.exists()) for name in names]
        assert paths
        assert all(f"Rule.{Rule(rule).name}" in path.read_text(encoding="utf-8") for path in paths)
