import os
import time
from functools import partial

import pytest

from intent_recognition.errors import DataError
from intent_recognition.studies.cells import Cell, Workspace


def test_cells_run_at_once_and_what_finished_survives_a_failure(tmp_path):
    def meet(own, other):
        (tmp_path / own).touch()
        deadline_s = time.monotonic() + 120
        while not (tmp_path / other).exists() and time.monotonic() < deadline_s:
            time.sleep(0.05)
        return {"met": (tmp_path / other).exists(), "process": os.getpid()}

    def fail():
        raise DataError("mine.csv", "is wrong", "Correct it.")

    workspace = Workspace(tmp_path / "out", jobs=2)
    first, second = workspace.run([Cell({"name": own}, partial(meet, own, other)) for own, other in ("ab", "ba")])
    assert (first["name"], second["name"]) == ("a", "b") and first["met"] and second["met"]
    assert len({first["process"], second["process"], os.getpid()}) == 3

    with pytest.raises(DataError, match=r"mine\.csv: is wrong"):
        workspace.run([Cell({"name": name}, fail) for name in "cd"])
    assert workspace.run([Cell({"name": "a"}, fail)]) == [first]
