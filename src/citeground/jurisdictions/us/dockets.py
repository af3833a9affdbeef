"""The shape of a docket number."""

# No. 3:19-CV-152-E    Civ. A. No. 10 C 7725    Nos. 21-1, 21-2    1:20-cv-00491 (ABJ)
_DOCKET_LABEL = r"""(?: (?: Civ(?:il)? | Crim(?:inal)? | Case | Docket | Index | Appeal | Adv | Bankr | Misc | MDL
                          | C\.?\s?A | Cause ) \.? \s* (?: A(?:ction|\.)? \s* | Case \s+ )? )?
                    (?: N[oO][sS]? \b \.? | Action | \# ) :? \s*"""
_DOCKET_PART = r"[A-Za-z0-9] (?: [\w:/] | \.(?=\w) | [-–] (?: \s*+ (?=[0-9A-Z]) )? ){0,30}+"
_UNLABELLED = r"(?= (?: [0-9]: )? [0-9]{2} [-–]? (?i: c[vr] | md | [0-9]{3} ) | C[VR][-\s]?[0-9] )"
_JUDGE = r"\s* \( [A-Z][-A-Za-z/]{1,9} \)"
DOCKET = rf"""(?: {_DOCKET_LABEL} | {_UNLABELLED} )
    (?P<docket> (?= [^,0-9]{{0,16}} [0-9] ) {_DOCKET_PART}
                (?: (?: \.? \s++ | \s*+ [,&] \s*+ ) {_DOCKET_PART} | {_JUDGE} ){{0,6}}? )"""


def tidy_docket(docket: str) -> str:
    return " ".join(docket.split()).replace("–", "-").replace("- ", "-")
