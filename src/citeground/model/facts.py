"""Everything that a source can yield and a store can keep."""

from citeground.model.authority import (
    Act,
    Case,
    Coverage,
    Enactment,
    Miss,
    Outline,
    Provision,
    Reference,
    Text,
    VolumeYears,
)
from citeground.model.history import Remark, Revision, Treatment

Fact = (
    Case
    | Act
    | Provision
    | Outline
    | Enactment
    | Coverage
    | Treatment
    | Remark
    | Revision
    | VolumeYears
    | Text
    | Reference
    | Miss
)
