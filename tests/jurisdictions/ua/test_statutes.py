from datetime import date

import pytest

import citeground

TODAY = date(2025, 9, 22)
CIVIL, CRIMINAL, OFFENCES = "435-15", "2341-14", "8073-10"
CIVIL_PROCEDURE, CONSTITUTION, TAX = "1618-15", "254к/96-вр", "2755-17"
MOTOR_INSURANCE = (
    "Про обов'язкове страхування цивільно-правової відповідальності власників наземних транспортних засобів"
)


def keys(text, as_of=TODAY):
    return [citation.key.removeprefix("ua:") for citation in citeground.extract(text, as_of)]


def of(act, articles):
    return [f"{act}/{article}" for article in articles.split()]


def table(*rows):
    return [pytest.param(*row[1:], id=row[0]) for row in rows]


@pytest.mark.parametrize(
    ("text", "expected"),
    table(
        ("a full title in any case", "керуючись статтею 16 Цивільного кодексу", of(CIVIL, "16")),
        ("an abbreviation", "ст. 185 ККУ", of(CRIMINAL, "185")),
        ("a clipped title", "ст. 130 Кодексу про адмінправопорушення", of(OFFENCES, "130")),
        ("a nickname", "у статті 8 Основного Закону", of(CONSTITUTION, "8")),
        (
            "a title with the country inside",
            "ст. 51 Кодексу України про адміністративні правопорушення",
            of(OFFENCES, "51"),
        ),
        ("a hyphenated title", "ст. 8 Кримінально - виконавчого кодексу", of("1129-15", "8")),
        ("capitals", "СТАТТЯ 16 ЦИВІЛЬНОГО КОДЕКСУ УКРАЇНИ", of(CIVIL, "16")),
        ("a word that changes nothing", "ст. 16 чинного ЦК", of(CIVIL, "16")),
        ("the Fundamentals by their first word", "стаття 39 Основ", of("2801-12", "39")),
        ("Latin letters inside Cyrillic words", "cт. 115 KK Украïни", of(CRIMINAL, "115")),
        ("missing spaces and doubled stops", "ч. 1ст..15,16ЦК", of(CIVIL, "15 16")),
        ("no-break spaces", "ст.\u00a016\u00a0ЦК\u00a0України", of(CIVIL, "16")),
        ("no stop after the abbreviation", "ст 16 ЦК", of(CIVIL, "16")),
        ("Markdown emphasis", "**Стаття 16** ЦКУ", of(CIVIL, "16")),
        ("a heading between article and act", "ст. 185 (крадіжка) КК", of(CRIMINAL, "185")),
        ("a chapter between article and act", "ст. 16 глави 3 ЦК", of(CIVIL, "16")),
        (
            "the Convention",
            "стаття 8 Конвенції про захист прав людини та основоположних свобод",
            ["995_004/8"],
        ),
        ("the Convention by its noun", "порушено статтю 8 Конвенції", ["995_004/8"]),
        ("a protocol by its ordinal", "ст. 1 Першого протоколу до Конвенції", ["994_535/1"]),
        ("a protocol by its number", "ст. 4 Протоколу № 7", ["994_804/4"]),
        ("a point of the Tax Code after the article word", "ст. 14.1.54 ПК", of(TAX, "14")),
        ("a point of the Tax Code alone", "згідно з п. 198.6 Податкового кодексу", of(TAX, "198")),
        ("a point of the Tax Code with its article", "п. 198.6 ст. 198 ПКУ", of(TAX, "198")),
    ),
)
def test_acts_are_known_by_their_names(text, expected):
    assert keys(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    table(
        ("commas and a conjunction", "ст.ст. 15, 16 і 22 ЦК", of(CIVIL, "15 16 22")),
        ("a range in words", "статті з 10 по 12 ЦК України", of(CIVIL, "10 11 12")),
        ("a range gives each member", "статті 256–258 ЦК", of(CIVIL, "256 257 258")),
        ("a falling pair is an inserted article", "ст. 111-2 КК", of(CRIMINAL, "111-2")),
        ("a superscript", "ст. 111² КК", of(CRIMINAL, "111-2")),
        ("a superscript flattened by copying", "ст. 1732, 443 КУпАП", of(OFFENCES, "173-2 44-3")),
        ("a real article is never a flattened one", "ст. 1111 ЦК, ст. 961 ЦК", of(CIVIL, "1111 961")),
        ("an attempt", "ч. 2 ст. 15 - ч. 1 ст. 115 КК", of(CRIMINAL, "15 115")),
        ("an article inserted twice over", "ст. 96-10-1 КК", of(CRIMINAL, "96-10-1")),
        ("a range and an insertion in one list", "ст.ст. 23-25, 44-3 КУпАП", of(OFFENCES, "23 24 25 44-3")),
        ("the act's own number is no article", "ст. 6 ГПК України, ст. 1798-12", ["1798-12/6"]),
        ("nor is it in a list", "Закону України «Про публічні закупівлі» (ст. 1, 922-19)", ["922-19/1"]),
        ("a rising pair that the act has as an article", "ст. 4-5 ГПК", ["1798-12/4-5"]),
        ("a singular word rules out a range", "статтею 5-9 ЦК", of(CIVIL, "5-9")),
        ("a range of insertions", "статті 258-1-258-3 КК", of(CRIMINAL, "258-1 258-2 258-3")),
        ("a range that ends in an insertion", "статті 110 - 111-1 КК", of(CRIMINAL, "110 111 111-1")),
        ("a huge range gives its ends", "ст.ст. 1-999999 ЦК", of(CIVIL, "1 999999")),
        ("a remark inside a list", "статті 185 (крім малозначних), 186 КК", of(CRIMINAL, "185 186")),
        ("a dropped comma", "ст.ст. 2, 12 13 ЦПК", of(CIVIL_PROCEDURE, "2 12 13")),
        ("parts after their articles", "ст.81 ч.1, 263 ч.4 ЦПК", of(CIVIL_PROCEDURE, "81 263")),
        (
            "a chain shares its last act",
            "статті 3, частині другій статті 8 та ст. 19 Конституції",
            of(CONSTITUTION, "3 8 19"),
        ),
        ("each act ends a chain", "ст. 16 ЦК, ст. 4 ЦПК", [f"{CIVIL}/16", f"{CIVIL_PROCEDURE}/4"]),
        (
            "a second list with no article word",
            "ст. 16 ЦК, 4, 5 ЦПК",
            [f"{CIVIL}/16", *of(CIVIL_PROCEDURE, "4 5")],
        ),
        ("final provisions in a chain", "ст. 5, пунктами 6, 7 розділу XIII ЦПК", of(CIVIL_PROCEDURE, "5")),
        ("a date is no list member", "ЦК, ст. 16, 12 травня подано позов", of(CIVIL, "16")),
        ("nor is a rate", "ЦК, ст. 625, 3 % річних", of(CIVIL, "625")),
    ),
)
def test_lists_and_ranges_give_one_citation_for_each_article(text, expected):
    assert keys(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    table(
        ("a title", "ст. 5 Закону України «Про оренду землі»", ["161-14/5"]),
        ("low quotation marks", "ст. 5 Закону „Про іпотеку”", ["898-15/5"]),
        ("no quotation marks", "ст. 4 Закону про судовий збір не порушено", ["3674-17/4"]),
        ("a mistyped apostrophe", 'ст. 26 ЗУ "Про військовий обов"язок і військову службу"', ["2232-12/26"]),
        ("no closing mark", "ст. 5 Закону «Про іпотеку визначає предмет", ["898-15/5"]),
        ("a former title", "ст. 3 Закону «Про цінні папери та фондовий ринок»", ["3480-15/3"]),
        ("an official number", "ст. 5 Закону № 898-IV", ["898-15/5"]),
        ("Roman numerals typed in Cyrillic", "ст. 5 Закону №2262-ХІІ", ["2262-12/5"]),
        ("a number of the 1990s", "ст. 26 Закону № 280/97-ВР", ["280/97-вр/26"]),
        ("the database's number", "ст. 5 Закону 898-15", ["898-15/5"]),
        ("a serial number and a date", "ст. 5 Закону України від 5 червня 2003 року № 898", ["898-15/5"]),
        ("a number picks among namesakes", "ст. 5 Закону «Про державну службу» № 3723", ["3723-12/5"]),
        ("a serial number given in full elsewhere", "Закон № 898-IV. Див. ст. 5 Закону № 898", ["898-15/5"]),
        ("a law as a whole", "Це регулює Закон України «Про іпотеку».", ["898-15"]),
        (
            "a title inside a title is not cited",
            "ст. 1 Закону «Про внесення змін до Закону України «Про іпотеку»",
            ["?/1"],
        ),
    ),
)
def test_laws_are_known_by_title_or_number(text, expected):
    assert keys(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    table(
        ("this code", "Це ст. 16 ЦК. Див. також статтю 22 цього Кодексу.", of(CIVIL, "16 22")),
        ("the said law", "Закон України «Про іпотеку» діє. Це стаття 5 вказаного Закону.", ["898-15/5"]),
        (
            "a code is not a law",
            "ст. 5 Закону № 898-IV, ст. 16 ЦК, ст. 7 цього Закону",
            ["898-15/5", f"{CIVIL}/16", "898-15/7"],
        ),
        (
            "a quoted code means itself, not one that it mentions",
            "За ст. 183 КПК це стосується діянь за статтею 115 КК, якщо є ризики зі статті 177 цього Кодексу",
            ["4651-17/183", f"{CRIMINAL}/115", "4651-17/177"],
        ),
        ("a defined noun", "Митний кодекс (далі – Кодекс) і ЦК різняться: ст. 4 Кодексу", ["4495-17/4"]),
        ("a defined abbreviation", "Водний кодекс України (далі - ВК). За ст. 88 ВК", ["213/95-вр/88"]),
        ("the act first, in brackets", "Конституція (ст. 41) захищає власність", of(CONSTITUTION, "41")),
        ("acts first, in a list", "ЦК, ст. 16, КК, ст. 185", [f"{CIVIL}/16", f"{CRIMINAL}/185"]),
        ("acts first, a line each", "ЦК: ст. 16\nКК: ст. 185", [f"{CIVIL}/16", f"{CRIMINAL}/185"]),
        (
            "an act as the heading of a list",
            "**ЦК України:**\n- Стаття 15 — право\n- Стаття 16 — захист\n\n### КК\n1. ст. 185\nДалі\n- ст. 7",
            [*of(CIVIL, "15 16"), f"{CRIMINAL}/185", "?/7"],
        ),
        ("the sentence's only act", "Сімейний кодекс говорить про аліменти у статті 180.", ["2947-14/180"]),
        (
            "the same article named in full nearby",
            "Стаття 16 тут не діє. Адже ст. 16 ЦК про інше.",
            of(CIVIL, "16 16"),
        ),
    ),
)
def test_an_act_named_elsewhere_is_found(text, expected):
    assert keys(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    table(
        ("no act at all", "Це випливає зі статті 10.", ["?/10"]),
        ("a pointer to nothing", "стаття 10 цього Кодексу", ["?/10"]),
        ("an act in an earlier sentence", "ЦК тут не діє. Це випливає зі статті 10.", ["?/10"]),
        ("two acts in the sentence", "І ЦК, і КК мають про це свою статтю 10.", ["?/10"]),
        ("a made-up code", "ЦК відсилає до ст. 10 Космічного кодексу України", ["?/10"]),
        ("a made-up code, noun first", "ст. 16 ЦК і ст. 7 Кодексу приватних позик", [f"{CIVIL}/16", "?/7"]),
        ("a made-up law", "ст. 10 Закону України «Про захист хмар»", ["?/10"]),
        ("a made-up law as a whole", "Закон України «Про захист хмар»", ["?"]),
        ("a title and a number of two laws", "ст. 10 Закону «Про судовий збір» № 898-IV", ["?/10"]),
        ("a serial number alone", "ст. 10 Закону № 898", ["?/10"]),
        ("another state's code", "ст. 10 ЦК РФ", ["?/10"]),
        ("another state's constitution", "ст. 10 Конституції Республіки Польща", ["?/10"]),
        ("another convention", "ст. 3 Конвенції про права дитини; ст. 9 Конвенції", ["?/3", "?/9"]),
        ("another treaty's protocol", "ст. 2 Протоколу № 1 до Угоди", ["?/2"]),
        ("a distant state's code", "ст. 1382 ЦК Бельгії, ст. 500 КК Ізраїлю", ["?/1382", "?/500"]),
        ("a convention of another year", "ст. 7 Конвенції від 22.01.1993", ["?/7"]),
        ("a convention longer than the European one", "За CISG діє стаття 78 Конвенції", ["?/78"]),
        ("a protocol longer than the European one", "ст. 85 Протоколу 1", ["?/85"]),
        ("an unlisted protocol", "ст. 4 Протоколу № 7, ст. 1 Протоколу № 16", ["994_804/4", "?/1"]),
        ("a draft code", "у проєкті ЦК (ст. 1800)", ["?/1800"]),
        ("a foreign code in lower case", "На відміну від КК, стаття 575 італійського кодексу", ["?/575"]),
        ("a page of the file", "Порушення КУпАП доведено (ст. 450 справи)", [OFFENCES, "?/450"]),
        ("a contract", "За ЦК сторони зв'язані статтею 10 договору", ["?/10"]),
        ("an abbreviation of two codes", "ст. 10 ВК України", ["?/10"]),
    ),
)
def test_an_act_that_cannot_be_told_is_left_open(text, expected):
    assert keys(text) == expected


@pytest.mark.parametrize(
    "text",
    ["Зміст. 5 розділів", "Відомості Верховної Ради, 2003, № 40, ст. 356", "закон про тишу", "ст. лейтенант"],
)
def test_lookalikes_are_not_citations(text):
    assert keys(text) == []


@pytest.mark.parametrize(
    ("text", "year", "expected"),
    table(
        ("today's code", "ст. 94 КК України", 2010, "2341-14/94"),
        ("the code of the time", "ст. 94 КК України", 1999, "2001-05/94"),
        ("a code named by its year", "ст. 94 КК України 1960 року", 2020, "2001-05/94"),
        ("an edition's year", "ст. 6 КПК (в редакції 1960 р.)", 2020, "1001-05/6"),
        ("the same, abbreviated", "ст. 6 КПК України в ред. 1960 року", 2020, "1001-05/6"),
        ("a law replaced under its own title", f"ст. 6 Закону «{MOTOR_INSURANCE}»", 2025, "3720-20/6"),
        ("the same law before that", f"ст. 6 Закону «{MOTOR_INSURANCE}»", 2024, "1961-15/6"),
        ("a repealed law by its title", "ст. 39 Закону «Про телекомунікації»", 2025, "1280-15/39"),
        ("a Soviet code on any date", "ст. 48 ЦК УРСР", 2020, "1540-06/48"),
        ("a Soviet code in full", "ст. 48 Цивільного кодексу Української РСР", 2020, "1540-06/48"),
        ("the law of the time", "ст. 25 Закону «Про виконавче провадження»", 2012, "606-14/25"),
        ("a namesake not yet in force", "ст. 8 Закону «Про захист прав споживачів»", 2025, "1023-12/8"),
        ("ГПК in Ukrainian is commercial", "відповідно до ст. 15 ГПК", 2010, "1798-12/15"),
        ("ГПК in Russian is civil", "согласно статье 15 ГПК", 2010, "1618-15/15"),
        ("ГК in Russian is civil", "ст. 16 ГК Украины", 2010, "435-15/16"),
        ("a Russian abbreviation", "ст. 38 КоБС УССР", 1985, "2006-07/38"),
    ),
)
def test_a_name_means_the_act_of_its_date_and_language(text, year, expected):
    assert keys(text, date(year, 6, 1)) == [expected]


@pytest.mark.parametrize(
    ("text", "pins"),
    table(
        ("words", "пункту 4 частини дев`ятої статті 10 ЦПК", ["п. 4 ч. 9"]),
        ("the soft ordinal", "частиною третьою статті 10 ЦПК", ["ч. 3"]),
        ("a compound ordinal", "частина двадцять перша статті 10 ЦПК", ["ч. 21"]),
        ("letters", "підпунктів «а», «в» пункту 2 статті 389 ЦПК", ["пп. а, в п. 2"]),
        ("a range of parts", "ч.ч. 1-3 ст. 13 ЦПК", ["ч. 1-3"]),
        ("after the article", "ст. 13 ч. 1, 2 ЦПК", ["ч. 1, 2"]),
        ("a pin goes to the article that it leads into", "ст. 12, ч. 3 ст. 13 ЦПК", [None, "ч. 3"]),
        ("a comma divides two pins", "ст. 12 ч. 1, ч. 3 ст. 13 ЦПК", ["ч. 1", "ч. 3"]),
        ("a Tax Code point", "ст. 14.1.54 ПК", ["п. 14.1.54"]),
    ),
)
def test_pins_are_normalised(text, pins):
    assert [citation.pin for citation in citeground.extract(text, TODAY)] == pins


@pytest.mark.parametrize(
    ("text", "expected"),
    table(
        ("an earlier edition", "ст. 193 ГК (у редакції, чинній на час поставки)", True),
        ("a repeal", "ст. 193 ГК, який утратив чинність", True),
        ("words before", "за чинною на той час статтею 193 ГК", True),
        ("struck down", "Статтю 368-2 КК визнано неконституційною", True),
        ("struck down, in the Court's words", "ст. 375 КК визнана такою, що не відповідає Конституції", True),
        ("not struck down", "Статтю 375 КК не визнано неконституційною", False),
        ("abolished by a law", "ст. 205 КК скасовано Законом 2019 року", True),
        ("removed in a stated year", "ст. 205 КК виключено у 2019 році", True),
        ("decriminalised", "ст. 205 КК декриміналізовано", True),
        ("no longer applied", "ст. 232 ГК більше не застосовується", True),
        ("a code named as Soviet", "ст. 71 ЦК УРСР", True),
        ("a code named by its year", "ст. 323 КПК України (1960 р.)", True),
        ("a Soviet code still in force", "ст. 71 ЖК УРСР", False),
        ("nothing said", "ст. 193 ГК вимагає належного виконання", False),
        ("said of something else", "Це ст. 193 ГК. Договір втратив чинність.", False),
        (
            "the article's own words",
            "За ст. 3 ЦПК суд розглядає кожну справу за нормами законів, чинних на час",
            False,
        ),
        ("a new wording", "статтю 193 ГК викладено в такій редакції", False),
    ),
)
def test_former_law_is_acknowledged_only_where_the_text_says_so(text, expected):
    [citation] = citeground.extract(text, TODAY)
    assert citation.acknowledged is expected


def test_former_law_can_be_acknowledged_once_for_the_whole_text():
    text = "За ст. 173 ГК (тут і далі у редакції, чинній на час спору) борг є. Див. ст. 16 ЦК. Див. ст. 193 ГК."
    assert [citation.acknowledged for citation in citeground.extract(text, TODAY)] == [True, False, True]


def test_a_pointer_to_a_former_code_is_acknowledged_too():
    text = "Тоді було видано ЦК УРСР. Позов заявлено за статтею 71 цього Кодексу."
    assert [(c.key, c.acknowledged) for c in citeground.extract(text, TODAY)] == [("ua:1540-06/71", True)]


def test_a_flattened_superscript_is_suspect_but_not_wrong():
    report = citeground.check("ст. 1732 КУпАП; ст. 173-2 КУпАП; ст. 1739 КУпАП", as_of=TODAY)
    assert [citation.verdict for citation in report.citations] == ["suspect", "verified", "wrong"]
    assert "173-2 is meant" in report.citations[0].findings[0].message


def test_each_member_of_a_list_has_its_own_words_and_the_acts_title():
    citations = citeground.extract("Див. ч. 1 ст. 8, 19 і 55 Конституції України.", TODAY)
    assert [c.text for c in citations] == ["ч. 1 ст. 8", "19", "55 Конституції України"]
    assert {(c.kind, c.name) for c in citations} == {("constitution", "Конституція України")}


LINK = "(https://zakon.rada.gov.ua/laws/show/435-15/ed20250101#n3155)"


@pytest.mark.parametrize(
    ("text", "expected"),
    table(
        ("links", f"[ст. 15]{LINK}, [16]{LINK} [ЦК України]{LINK}", of(CIVIL, "15 16")),
        ("a linked act first", f"[ЦК України]{LINK}, ст. 16", of(CIVIL, "16")),
        ("a bare article in a table", "За ст. 549 ЦК.\n\n| стаття 549 | пеня |", of(CIVIL, "549 549")),
        (
            "a number of two acts",
            "За ст. 16 ЦК і ст. 16 КК.\n\nСтаття 16 діє.",
            [f"{CIVIL}/16", f"{CRIMINAL}/16", "?/16"],
        ),
        ("a contract's section", "Відповідно до розділу 3 Договору", []),
    ),
)
def test_the_forms_of_a_chat_answer_are_read(text, expected):
    assert keys(text) == expected


@pytest.mark.parametrize(
    ("quoted", "count"), [("позовну заяву про розірвання шлюбу", 0), ("позовна заява подається в письмовій формі", 1)]
)
def test_the_name_of_a_document_is_not_a_quotation(quoted, count):
    assert len(citeground.check(f"Пам'ятайте: «{quoted}» (ч. 1 ст. 175 ЦПК).").quotations) == count


FAMILY = "Це визначено відповідно до Сімейного кодексу України."


@pytest.mark.parametrize(
    ("text", "key", "verdict"),
    [
        (f"Стаття 9. Шкода\n1. {FAMILY} Діє стаття 1166 цього Кодексу.", "?/1166", "unchecked"),
        (f"Стаття 9. Шкода\n1. {FAMILY} Діє стаття 16 цього Кодексу.", "?/16", "unchecked"),
        ("Стаття 9. Застава\nЄ Закон України «Про іпотеку». Діє стаття 7 цього Закону.", "?/7", "unchecked"),
        (f"{FAMILY} Діє стаття 1166 цього Кодексу.", "2947-14/1166", "unchecked"),
        (f"{FAMILY} Діє ч. 19 статті 60 цього Кодексу.", "2947-14/60", "unchecked"),
        ("Є Господарський кодекс України. Діє стаття 16 цього Кодексу.", "436-15/16", "unchecked"),
        ("Цивільний кодекс України\nСтаття 9. Шкода\nДіє стаття 16 цього Кодексу.", "435-15/16", "verified"),
        (f"{FAMILY} Діє стаття 1166 зазначеного Кодексу.", "2947-14/1166", "wrong"),
        ("Це ст. 60 СК України. Діє стаття 1166 цього Кодексу.", "2947-14/1166", "wrong"),
    ],
)
def test_this_code_is_not_accused_where_it_may_be_the_texts_own(text, key, verdict):
    citation = citeground.check(text, as_of=TODAY).citations[-1]
    assert (citation.key, citation.verdict) == (f"ua:{key}", verdict)
