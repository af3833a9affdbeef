"""Take out of the graph the decisions that the register has withdrawn since they were added."""

from array import array
from dataclasses import replace
from datetime import date

import pyarrow as pa

from citeground.graph.building.batches import attach_held, name_of_next
from citeground.graph.building.ledger import write_ledger
from citeground.graph.database import Database
from citeground.graph.folder import GraphFolder
from citeground.graph.manifest import Batch, Manifest

_NO_DAY, _EPOCH = 0, date(1970, 1, 1).toordinal()
# Another table may number its rows as the register does, so the day must agree too.
_LOST = f"""
    CREATE TABLE lost AS
    SELECT DISTINCT decision, digest, shard, NULL::VARCHAR AS successor
    FROM held JOIN withdrawn ON held.id = withdrawn.id::VARCHAR
    WHERE if(withdrawn.day = {_NO_DAY}, jurisdiction = 'ua', withdrawn.day = held.day - DATE '1970-01-01' + {_EPOCH})
"""


class Withdrawn:
    """The register's numbers and days, packed, since its dumps withdraw millions."""

    def __init__(self) -> None:
        self.ids, self.days = array("Q"), array("Q")

    def add(self, id: str, day: date | None) -> None:
        if int(id) < 2**64:
            self.ids.append(int(id))
            self.days.append(day.toordinal() if day else _NO_DAY)


def withdraw(folder: GraphFolder, manifest: Manifest, withdrawn: Withdrawn) -> tuple[Manifest, int]:
    """An empty batch replaces them, so they are erased when the build finishes. The number is how many were held."""
    name, database = name_of_next(manifest, []), Database(folder)
    try:
        attach_held(database, manifest)
        with database.cursor() as cursor:
            cursor.register("withdrawn", pa.table({"id": withdrawn.ids, "day": withdrawn.days}))
            cursor.execute(_LOST)
        [(lost,)] = database.rows("SELECT count(*) FROM lost")
        if not lost:
            return manifest, 0
        database.save("SELECT * FROM lost", folder.table("replaced", name))
    finally:
        database.close()
    write_ledger(folder, name, [], set())
    folder.commit(manifest := replace(manifest, batches=(*manifest.batches, Batch(name=name, decisions=0, years=[]))))
    return manifest, lost
