import pytest

from tests.evaluation.graphs import build, civil


@pytest.fixture(scope="session")
def ua(tmp_path_factory):
    """A corpus with a graph. Articles 625-7, 625-8 and 9999 are in no list, and no source has Law 9876-IX."""
    unlisted = f"{civil('625-7', 9999)} Див. ст. 3 Закону України № 9876-IX."
    decisions = [
        civil(*range(1, 18)),
        f"Боржник прострочив борг і сплачує проценти. {civil(625, 526)} {unlisted}",
        f"Прострочений борг стягнуто. {civil(625)} {unlisted} Див. ст. 4 Закону України № 9876-IX.",
        f"Спадщину прийнято за заповітом. {civil(1216, '625-8')} {unlisted} Див. ст. 4 Закону України № 9876-IX.",
        "Крадіжку кваліфіковано за ст. 185 КК України, а не за ст. 205 КК України.",
    ]
    return build(tmp_path_factory.mktemp("ua"), decisions)


@pytest.fixture(scope="session")
def us(tmp_path_factory):
    cited = "Brown v. Board of Education, 347 U.S. 483 (1954); Doe v. Roe, 925 F.3d 1001 (11th Cir. 2019)."
    return build(tmp_path_factory.mktemp("us"), [f"Segregated schools are unequal. See {cited}"] * 3)
