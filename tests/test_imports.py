from graphlib import CycleError, TopologicalSorter

import pytest


def test_no_import_goes_round_in_a_circle():
    """Imports inside a function or under TYPE_CHECKING count too."""
    grimp = pytest.importorskip("grimp", reason="needs the lint extra")
    graph = grimp.build_graph("citeground", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "citeground.graph.store" in imports["citeground.graph.location"]
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))
