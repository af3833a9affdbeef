"""What the US publishers answer, for `tests.servers.Server` to serve."""

import gzip
import json
import re
import zipfile
from datetime import date, timedelta
from urllib.parse import parse_qsl

TOKEN = "0123456789abcdef0123456789abcdef01234567"


def cap_case(name, volume, first, last, *, day="2019-06-14", court="D.C. Cir.", also=(), **fields):
    return {
        "id": first,
        "name": name.upper().replace(" V. ", " v. "),
        "name_abbreviation": name,
        "decision_date": day,
        "docket_number": f"No. 18-{first}",
        "first_page": str(first),
        "last_page": str(last),
        "citations": [{"type": "official", "cite": f"{volume} {first}"}]
        + [{"type": "parallel", "cite": cite} for cite in also],
        "court": {"name_abbreviation": court, "name": court},
        "file_name": f"{first:04}-01",
        **fields,
    }


class Cap:
    def __init__(self):
        self.files, self.reporters, self.volumes = {}, {}, {}

    def add(self, volume, slug, cases, folder=None):
        """`volume` is as cited: "925 F.3d"."""
        number, _, reporter = volume.partition(" ")
        self.reporters[slug] = {"slug": slug, "short_name": reporter}
        self.volumes.setdefault(slug, []).append({"volume_number": number, "volume_folder": folder or number})
        self.files["/ReportersMetadata.json"] = list(self.reporters.values())
        self.files[f"/{slug}/VolumesMetadata.json"] = self.volumes[slug]
        self.files[f"/{slug}/{folder or number}/CasesMetadata.json"] = cases
        return self

    def add_alaska(self, data):
        with zipfile.ZipFile(data / "native/cap/alaska-1.zip") as archive:
            self.add("1 Alaska", "alaska", json.loads(archive.read("metadata/CasesMetadata.json")))
            self.files |= {f"/alaska/1/{name}": archive.read(name) for name in archive.namelist() if "html/" in name}
        self.files["/ReportersMetadata.json"] = gzip.decompress(
            (data / "native/cap/ReportersMetadata.json.gz").read_bytes()
        )
        return self

    def __call__(self, request):
        return self.files.get(request.path)


def cluster(number, name, day, *cites):
    parts = (re.fullmatch(r"(\d+) (.+) (\d+)", cite).groups() for cite in cites)
    return {
        "id": number,
        "case_name": name,
        "case_name_full": "",
        "date_filed": day,
        "citations": [dict(zip(("volume", "reporter", "page"), part, strict=True)) for part in parts],
    }


def search_hit(name, court, day, docket, *cites, cluster_id=1):
    """A docket if `cluster_id` is None."""
    hit = {"caseName": name, "court_id": court, "dateFiled": day, "docketNumber": docket}
    return hit | ({"cluster_id": cluster_id, "citation": list(cites), "status": "Published"} if cluster_id else {})


KNOWN_CLUSTERS = {"576 U.S. 644": [cluster(2812209, "Obergefell v. Hodges", "2015-06-26", "576 U.S. 644")]}
KNOWN_HITS = [
    search_hit("Obergefell v. Hodges", "scotus", "2015-06-26", "14-556", "576 U.S. 644", cluster_id=2812209),
    search_hit("Cabot v. Lewis", "mad", "2013-08-08", "1:13-cv-11903", cluster_id=None),
]


def is_a_test(request):
    """Whether CourtListener is being asked for an authority that it is known to have."""
    return any(mark in f"{request.query} {request.body}" for mark in ("obergefell", "13-cv-11903", "576+U.S.+644"))


class CourtListener:
    """Looks up by normalised citation. Searches its hits for all the words, 20 to a page.

    Whatever else it holds, it has the authorities by which it is tested. Only its search needs no token.
    """

    def __init__(self, clusters=None, hits=()):
        self.clusters, self.hits, self.opinions = clusters or {}, list(hits), []

    @classmethod
    def recorded(cls, data):
        folder = data / "eval/existence"
        items, hits = json.loads((folder / "recorded_batch.json").read_bytes()), {}
        for name in ("real", "hard"):
            for call, answer in json.loads(gzip.decompress((folder / f"recorded_{name}.json.gz").read_bytes())).items():
                if json.loads(call)[0] == "citation_lookup":
                    items += answer
                else:
                    hits |= {(hit.get("cluster_id"), hit["docket_id"]): hit for hit in answer}
        found = [item for item in items if item["clusters"]]
        return cls({cite: item["clusters"] for item in found for cite in item["normalized_citations"]}, hits.values())

    def __call__(self, request):
        token = request.headers.get("authorization")
        if token != f"Token {TOKEN}" and (token or request.path != "/api/rest/v4/search/"):
            return 401, {"detail": "Invalid token."}, {}
        if (request.method, request.path) == ("POST", "/api/rest/v4/citation-lookup/"):
            text = dict(parse_qsl(request.body.decode()))["text"]
            return [self._item(place, match) for place, match in enumerate(re.finditer(r"[^; ][^;]*", text), 1)]
        if request.path == "/api/rest/v4/opinions/":
            return {
                "next": None,
                "results": [o for o in self.opinions if o["cluster_id"] == int(request.query["cluster"])],
            }
        return self._search(request.query) if request.path == "/api/rest/v4/search/" else None

    def _item(self, place, match):
        # 2016-NMSC-027    T.C. Memo. 2019-12
        held_as = re.sub(r" ?-(NM[A-Z]+)- ?", r" \1 ", re.sub(r"^(T\.C\..*) (\d+)-", r"\2 \1 ", match[0]))
        clusters = (self.clusters.get(held_as) or KNOWN_CLUSTERS.get(held_as, [])) if place <= 250 else []
        return {
            "citation": match[0],
            "normalized_citations": [match[0]],
            "start_index": match.start(),
            "end_index": match.end(),
            "status": 429 if place > 250 else 404 if not clusters else 200 if len(clusters) == 1 else 300,
            "error_message": "",
            "clusters": clusters,
        }

    def _search(self, query):
        def words(text):
            return set(re.findall(r"\w+", (text or "").lower()))

        def has_terms(name):
            terms = re.findall(r"\(.*?\)|\w+", query.get("case_name", ""))
            return all(words(term.replace(" OR ", " ")) & words(name) for term in terms)

        clusters = re.findall(r"\d+", query.get("q", ""))
        cites = re.findall(r'"(.*?)"', query.get("citation", ""))
        hits = [
            hit
            for hit in [*self.hits, *KNOWN_HITS]
            if ("cluster_id" in hit) == (query["type"] == "o")
            and hit["court_id"] in query.get("court", hit["court_id"]).split()
            and (not clusters or str(hit["cluster_id"]) in clusters)
            and (not cites or any(cite in held for cite in cites for held in hit["citation"]))
            and has_terms(hit["caseName"])
            and words(query.get("docket_number")) <= words(hit["docketNumber"])
            and query.get("filed_after", "") <= (hit["dateFiled"] or "") <= query.get("filed_before", "9")
            and (query["type"] != "o" or f"stat_{hit['status']}" in query)
        ]
        start = int(query.get("cursor", 0))
        following = f"https://www.courtlistener.com/api/rest/v4/search/?cursor={start + 20}"
        return {"count": len(hits), "next": following if hits[start + 20 :] else None, "results": hits[start:][:20]}


class Govinfo:
    """`packages` gives each one's caption and the days of its opinions."""

    def __init__(self, packages=None):
        self.packages = {"gamd-1_03-cv-00042": ("Nutt v. Golden Peanut Co., et al", "2006-01-09"), **(packages or {})}

    def __call__(self, request):
        if request.path == "/error":
            return b"<!DOCTYPE html><html><body>Page Not Found</body></html>"
        if request.path == "/wssearch/search":
            court, number = re.findall(r"\((.*?)\)", json.loads(request.body)["query"])
            found = [name for name in self.packages if name.startswith(court) and name.endswith(number)]
            results = [{"fieldMap": {"packageid": f"USCOURTS-{name}"}} for name in found]
            return {"iTotalCount": len(results), "resultSet": results}
        name = request.path.removeprefix("/metadata/pkg/USCOURTS-").removesuffix("/mods.xml")
        if name not in self.packages:
            return 302, b"", {"Location": "/error"}
        caption, *days = self.packages[name]
        title = f"<titleInfo><title>{caption}</title></titleInfo>"
        opinions = "".join(
            f'<relatedItem type="constituent">{title}'
            f"<originInfo><dateIssued>{day}</dateIssued></originInfo></relatedItem>"
            for day in days
        )
        own = f"<extension><accessId>USCOURTS-{name}</accessId></extension>{title}"
        return f'<mods xmlns="http://www.loc.gov/mods/v3">{own}{opinions}</mods>'.encode()


class SupremeCourt:
    """`terms` gives the day, docket, name and citation of each opinion, by the term's two digits."""

    def __init__(self, terms=None):
        self.terms = {"22": [("6/30/23", "21-476", "303 Creative LLC v. Elenis", "600 U.S. 570")], **(terms or {})}

    def __call__(self, request):
        term = request.path.removeprefix("/opinions/slipopinion/")
        rows = "".join(
            f"<tr><td>1</td><td>{day}</td><td>{docket}</td><td><a>{name}</a></td><td>PC</td><td>{cite}</td></tr>"
            for day, docket, name, cite in self.terms.get(term, ())
        )
        heads = "".join(f"<th>{head}</th>" for head in ("R-", "Date", "Docket", "Name", "J.", "Citation"))
        return f"<span>Term Year: 20{term}</span><table><tr>{heads}</tr>{rows}</table>".encode()


class UsCode:
    """`sections` gives each one's heading and paragraphs, by its title and number."""

    def __init__(self, sections=None):
        self.sections = {"42 1983": ("Civil action", "Every person who"), **(sections or {})}

    def __call__(self, request):
        if request.path == "/docnotfound.xhtml":
            return b"<html><body>Document not found</body></html>"
        title, number = re.fullmatch(r"granuleid:USC-prelim-title(\d+)-section(.+)", request.query["req"]).groups()
        if f"{title} {number}" not in self.sections:
            return 302, b"", {"Location": "/docnotfound.xhtml"}
        heading, *paragraphs = self.sections[f"{title} {number}"]
        fields = {
            "head"
            if paragraphs
            else "repealedhead": f'<h3 class="section-head">&sect;{number.replace("-", "&ndash;")}. {heading}</h3>',
            "statute": "".join(f'<p class="statutory-body">{paragraph}</p>' for paragraph in paragraphs),
            "sourcecredit": '<p class="source-credit">(Pub. L. 92&ndash;516, Oct. 21, 1972, 86 Stat. 979.)</p>',
            "notes": "<p>(z) An editor wrote this note about the section.</p>",
        }
        page = "".join(
            f"<!-- field-start:{name} -->{markup}<!-- field-end:{name} -->" for name, markup in fields.items()
        )
        return f"<html><body>{page}</body></html>".encode()


class Ecfr:
    """`sections` is as for `UsCode`."""

    def __init__(self, sections=None):
        self.sections = {"40 122.2": ("Definitions.", "The following definitions apply."), **(sections or {})}
        self.day = date.today() - timedelta(days=3)

    def __call__(self, request):
        if request.path == "/api/versioner/v1/titles":
            return {
                "titles": [{"number": n, "up_to_date_as_of": None if n == 35 else str(self.day)} for n in range(1, 51)]
            }
        if "gzip" not in request.headers["accept-encoding"]:
            return 406, b"", {}
        title = request.path.removeprefix(f"/api/versioner/v1/full/{self.day}/title-").removesuffix(".xml")
        if f"{title} {(number := request.query['section'])}" not in self.sections:
            return None
        heading, *paragraphs = self.sections[f"{title} {number}"]
        body = "".join(f"<P>{paragraph}</P>" for paragraph in paragraphs) + "<CITA>[48 FR 14153 (z)]</CITA>"
        return f'<DIV8 N="{number}" TYPE="SECTION"><HEAD>§ {number} {heading}</HEAD>{body}</DIV8>'.encode()


class FederalRegister:
    """Each document is its volume, first and last page, and day."""

    def __init__(self, *documents):
        self.documents = [(74, 4685, 4686, "2009-01-26"), *documents]

    def __call__(self, request):
        cited = request.path.removeprefix("/api/v1/documents/").removesuffix(".json")
        volume, page = map(int, cited.split(" FR "))
        results = [
            {"citation": f"{volume} FR {first}", "start_page": first, "end_page": last, "publication_date": day}
            for own, first, last, day in self.documents
            if own == volume and first <= page <= last
        ]
        return {"count": len(results), "results": results} | ({} if results else {"errors": {"not_found": [cited]}})


def us_publishers():
    """By their settings. They work, and hold next to nothing."""
    return {
        "CAP": Cap().add(
            "347 U.S.", "us", [cap_case("Brown v. Board of Education", "347 U.S.", 483, 496, court="U.S.")]
        ),
        "COURTLISTENER": CourtListener(),
        "GOVINFO": Govinfo(),
        "SUPREME_COURT": SupremeCourt(),
        "US_CODE": UsCode(),
        "ECFR": Ecfr(),
        "FEDERAL_REGISTER": FederalRegister(),
    }
