import pytest

pytest.importorskip("argon2", reason="needs the server extra")

from tests.firm import firm, new_firm  # noqa: F401
