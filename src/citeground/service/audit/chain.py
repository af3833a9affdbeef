"""Is the chain whole?"""

from collections.abc import Iterable
from dataclasses import dataclass

from citeground.service.audit.log import BEFORE_THE_FIRST, Entry


@dataclass(frozen=True, slots=True)
class Inspection:
    entries: int
    head: str
    faults: list[str]


def inspect_chain(entries: Iterable[Entry], known: Iterable[str] = ()) -> Inspection:
    """`known` are hashes kept elsewhere. Only they can show that a log was cut short, or written anew."""
    faults, unseen = [], dict.fromkeys(known)
    count, number, head = 0, 0, BEFORE_THE_FIRST
    for entry in entries:
        if entry.hash != entry.true_hash:
            faults.append(f"entry {entry.number} has been altered")
        elif entry.number != number + 1:
            faults.append(f"entry {entry.number} stands where entry {number + 1} should")
        elif entry.previous != head:
            faults.append(f"entry {entry.number} does not follow from entry {number}, so one of them was replaced")
        unseen.pop(entry.hash, None)
        count, number, head = count + 1, entry.number, entry.hash
    faults += [f"no entry has the hash {each}, so the log was cut short or written anew" for each in unseen]
    return Inspection(count, head, faults)
