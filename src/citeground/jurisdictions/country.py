"""What a country gives the core. Only the first few fields of each type are needed; the rest have neutral defaults."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from citeground.jurisdictions import pins
from citeground.jurisdictions.names import NAMES, Names
from citeground.model.authority import Case, Subdivision, Text
from citeground.model.citation import Citation
from citeground.model.claim import PartSearch
from citeground.model.forum import BindingForce, Forum, Precedent, unknown
from citeground.model.language import phrase
from citeground.model.observation import Observation
from citeground.model.protocols import ActCatalog

_NOTHING = "(?!)"


@dataclass(frozen=True, slots=True, kw_only=True)
class Judiciary:
    """A country's courts: how a forum is named, and whose decisions bind it."""

    named: Callable[[str], Sequence[Forum]] = lambda _words: ()
    """Every forum that a user's words may mean."""
    in_caption: Callable[[str], Forum | None] = lambda _head: None
    """The forum that the top of a document names."""
    weigh: Callable[[Precedent, Forum], BindingForce] = lambda _case, _forum: unknown(
        phrase("its courts' ranks are not known")
    )
    binds_nowhere_in: Callable[[str | None], Forum | None] = lambda _court: None
    """The whole country, for a court whose decisions bind in none of its forums, so that no forum need be known."""
    law_names: str = _NOTHING
    """A pattern for what a text calls the country's law, or a part's ("Ohio law")."""
    mentions: str = _NOTHING
    """A pattern for the words that name the country or its courts."""
    aliases: Callable[[Forum], Mapping[str, str]] = lambda _forum: {}
    """Patterns for what a text may call the forum, each with its meaning: "this court", "this circuit"."""
    named_in: Callable[[str], Iterable[tuple[str, int, int]]] = lambda _words: ()
    """Each court that a sentence names, with where its name starts and ends."""
    is_another: Callable[[str, str, bool], bool] = lambda _named, _cited, _is_of_the_case: False
    """Whether a case of the cited court cannot be what is meant, where the named one is said to have held a thing or,
    with the flag, to have decided that very case."""
    receives: tuple[str, ...] = ()
    """The other jurisdictions whose law can be its own too."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Pins:
    """How a country's citations point into an authority."""

    find_part: Callable[[str, str], PartSearch | None] = pins.find_part
    """Look for a pin in a provision's text. The answer is None where the text cannot tell."""
    is_known: Callable[[Citation], bool] = lambda _citation: False
    """Whether fixed facts confirm a provision's pin, with no need of its text."""
    path_of: Callable[[str], tuple[str, ...]] = pins.path_of
    """A provision's pin as the labels of an `Outline`; none where it cannot be looked up in one."""
    is_listed: Callable[[str, Sequence[Subdivision]], bool] = pins.is_listed
    """Whether an outline's parts show all that a pin names, which can be more than its path holds."""
    members: Callable[[str], Sequence[Sequence[str]]] = pins.members
    """A pin for each part that a list names. Where a member can be read in several ways, one is enough."""
    pin_of: Callable[[Sequence[str]], str] = pins.pin_of
    """Those labels as a lawyer would write them."""
    are_of_one_unit: Callable[[str, str], bool] = lambda _one, _other: True
    """Whether two labels of one level count the same thing, where a level can hold parts and points alike."""
    may_be_unlisted: Callable[[Sequence[str], Sequence[str], int], bool] = lambda _missing, _beside, _days: False
    """Whether a path may be real though an outline, so many days old, has only those labels at its level."""
    run_together: Callable[[Citation], Citation | None] = lambda _citation: None
    """The citation that was meant, if the first label of its pin belongs to the provision's number."""
    levels: Callable[[str], Mapping[str, set[str]]] = pins.levels
    """The labels that a provision's pin names at each level."""
    counted_in: Callable[[Citation, Citation], str | None] = lambda _mention, _full: None
    """The key of the address whose pages or paragraphs a case's pin counts, if it counts any that a text can mark."""
    marked_in: Callable[[Case, Text, int], str | None] = lambda case, _text, _first_mark: case.keys[0]
    """The key of the address whose pages or paragraphs a text marks."""
    longest: Callable[[str], int] = lambda _key: pins.LONGEST_OPINION
    """The most pages that a decision at such an address runs to."""
    counts_paragraphs: bool = False
    """Pins are to the numbered paragraphs of a judgment, which is published whole, and not to a reporter's pages."""


@dataclass(frozen=True, slots=True, kw_only=True)
class History:
    """Which court can undo another's decision. Each answer is None where it is not known."""

    highest_court: str | None = None
    """The court whose word is final, and whose overrulings the index lists."""
    court_of: Callable[[str], str | None] = lambda _key: None
    """The court that an address alone shows."""
    hears_appeals_from: Callable[[str | None, str | None], bool | None] = lambda _upper, _lower: None
    can_overrule: Callable[[str | None, str | None], bool | None] = lambda _later, _earlier: None
    phrase_at: Callable[[str, int], tuple[str, int] | None] = lambda _text, _start: None
    """The words of later history ("aff'd") at that place in a text, and where the later citation begins."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Companions:
    """Cases that were decided together, and are each cited at the lead case's address."""

    noted_in: Callable[[str, str], Sequence[str]] = lambda _lead, _text: ()
    """Their names, from the text of the lead case."""
    recalled: Callable[[str], Sequence[str]] = lambda _key: ()
    """Their names from general knowledge, which confirms nothing."""
    court: str | None = None
    """The court whose reports name them only in a note under the lead case's caption."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Dockets:
    """The numbers under which courts file cases."""

    core: Callable[[str], str] = str.strip
    """What stays the same however a number is written."""
    key: Callable[[str | None, str | None], str | None] = lambda _court, _docket: None
    """The key under which the corpus files that court's decisions in that docket."""
    written_in: Callable[[str], Iterable[str]] = lambda _text: ()
    """The core of each number in a text, once for each time that it is written."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Rulings:
    """Decisions that are cited by a number and a day, with no name."""

    filed_under: Callable[[str], Sequence[str]] = lambda _key: ()
    """Every spelling of a key under which a source may list them; none for a key of another kind."""
    has_many: Callable[[str], bool] = lambda _key: False
    """Whether the number is a whole case's, which has many rulings."""
    includes: Callable[[str, str], bool] = lambda court, bench: court == bench
    """Whether a ruling of that bench is rightly cited as the court's."""
    register: Callable[[Citation, int], str | None] = lambda _citation, _year: None
    """The collection that would list it, among those that a register received in that year."""
    link: Callable[[Case], str | None] = lambda _case: None
    """The page of the very ruling that a source lists."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Jurisdiction:
    """A country's grammar, and all that the checks need to know of its citations."""

    scan: Callable[[str, date, ActCatalog], list[Citation]]
    """Find citations, in any order, in a text whose page furniture has been blanked out."""
    label: Callable[[Citation], str]
    """The cited address as a lawyer would write it, without name or pin: "347 U.S. 483"."""
    link: Callable[[Citation], str | None] = lambda _citation: None
    """A public page for the authority."""
    impossibilities: Callable[[Citation, date], Iterable[Observation]] = lambda _citation, _today: ()
    """What fixed facts say against a citation, given today's date. It needs no corpus."""
    inconsistencies: Callable[[Citation, str], Iterable[Observation]] = lambda _citation, _text: ()
    """What they say against the words of one mention, given the text that it stands in."""
    lists_repealed_acts: bool = False
    """Its lists keep an act after its repeal, so to be listed is not to be in force."""
    acts_called_repealed: Callable[[str, date, ActCatalog], set[str]] = lambda _text, _day, _catalog: set()
    """The keys of the acts that a text says have been repealed as a whole."""
    may_also_bear: Callable[[str, date, date], bool] = lambda _key, _adopted, _day: False
    """Whether an act that was adopted on one day may rightly be cited by the other, such as that of its signing."""
    court_name: Callable[[str], str] = str
    paid_links: Callable[[Citation], Mapping[str, str]] = lambda _citation: {}
    """The authority in each research service, by the service's name."""
    language: str = "English"
    names: Names = NAMES
    may_be_a_nickname: Callable[[str], bool] = lambda _name: False
    """Whether the law reports may have given a case this name, though its parties are others."""
    may_be_one_court: Callable[[str, str, int | None], bool] = lambda _one, _other, _year: False
    """Whether two ids may have meant the same court in that year."""
    unread_court: Callable[[Citation, str], str | None] = lambda _citation, _text: None
    """The words that stand where a citation names its court, if they name none that is known."""
    court_in_address: Callable[[Citation], str | None] = lambda _citation: None
    """The court that a cited address shows by itself, whatever the text says beside it."""
    states_of: Callable[[str | None, Sequence[str]], frozenset[str]] = lambda _court, _keys: frozenset()
    """The parts of the country that a case of that court, at those addresses, may be from; none if it is not known."""
    official_key: Callable[[Citation], str | None] = lambda _citation: None
    """The same page of the same volume, where sources list it under another name than the cited one."""
    listed_as: Callable[[str], str] = str
    """The key under which the index lists a provision whose code has several names."""
    is_a_session_law: Callable[[str], bool] = lambda _key: False
    """Whether a key is that of a law as it was passed, and not of its place in a code."""
    keys_are_citations: bool = False
    """After the country's code, a case's key reads as a lawyer would write its citation."""
    infers_codes: bool = False
    """The grammar guesses which code a short form means, so a section that the code lacks may be its own mistake."""
    pins: Pins = Pins()
    history: History = History()
    companions: Companions = Companions()
    dockets: Dockets = Dockets()
    rulings: Rulings = Rulings()


@dataclass(frozen=True, slots=True, kw_only=True)
class Country:
    """What is registered for a country. It is light, since a grammar is loaded only when a text might cite it."""

    might_cite: Callable[[str], bool]
    """A quick test that every text citing the country passes."""
    jurisdiction: Callable[[], Jurisdiction]
    judiciary: Callable[[], Judiciary] = Judiciary
    key_at: Callable[[str], str | None] = lambda _url: None
    """The authority that a web address shows by itself, with no page fetched."""
    caption_words: tuple[str, ...] = ()
    """Every caption of one of its courts has one of these."""
