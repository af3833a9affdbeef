"""Type 4, stale law: was the authority law on the document's date?"""
