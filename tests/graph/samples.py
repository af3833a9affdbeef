"""Made-up decisions, and a graph's content in a form that can be compared."""

import json


def lines(*rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def decisions(count, start=0):
    return [
        {
            "id": str(100_000 + n),
            "date": f"{2015 + n % 7}-03-{1 + n % 28:02}",
            "text": f"Рішення {n}. Відповідно до статей {1 + n % 50}, 625 ЦК України та статті {1 + n % 9} ЦПК.",
        }
        for n in range(start, start + count)
    ]


def rtf(text):
    body = "".join(f"\\'{byte:02x}" if byte > 127 else chr(byte) for byte in text.encode("cp1251"))
    return "{\\rtf1\\ansi\\ansicpg1251 " + body.replace("\n", "\\par ") + "}"


def opened(location="corpus/graph"):
    from citeground.graph.folder import GraphFolder
    from citeground.graph.store import Graph

    folder = GraphFolder(str(location))
    return Graph(folder, folder.manifest())


def edges(location="corpus/graph"):
    query = "SELECT id, authority, citations FROM edges JOIN decisions USING (decision) ORDER BY ALL"
    return opened(location).whole.rows(query)


def cited(location="corpus/graph"):
    return sorted({authority for _, authority, _ in edges(location)})


def content(location):
    graph = opened(location)
    tables = ("decisions", "edges", "authorities", "authority_years")
    return [graph.size, *(graph.whole.rows(f"SELECT * FROM {table} ORDER BY ALL") for table in tables)]
