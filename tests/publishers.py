"""What the Caselaw Access Project and CourtListener answer, for `tests.servers.Server` to serve."""

import gzip
import json
import re
import zipfile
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


class CourtListener:
    """Looks up by normalised citation. Searches its hits for all the words, 20 to a page."""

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
        if request.headers.get("authorization") != f"Token {TOKEN}":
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
        clusters = self.clusters.get(held_as, []) if place <= 250 else []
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
        hits = [
            hit
            for hit in self.hits
            if ("cluster_id" in hit) == (query["type"] == "o")
            and hit["court_id"] in query.get("court", hit["court_id"]).split()
            and (not clusters or str(hit["cluster_id"]) in clusters)
            and has_terms(hit["caseName"])
            and words(query.get("docket_number")) <= words(hit["docketNumber"])
            and query.get("filed_after", "") <= (hit["dateFiled"] or "") <= query.get("filed_before", "9")
            and (query["type"] != "o" or f"stat_{hit['status']}" in query)
        ]
        start = int(query.get("cursor", 0))
        following = f"https://www.courtlistener.com/api/rest/v4/search/?cursor={start + 20}"
        return {"count": len(hits), "next": following if hits[start + 20 :] else None, "results": hits[start:][:20]}
