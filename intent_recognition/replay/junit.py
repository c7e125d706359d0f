"""A replay's verdicts as JUnit XML, for a CI system."""

import re
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

from intent_recognition.replay.checking import Verdict
from intent_recognition.storage import replacing_file

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_junit(path: Path, bag_name: str, verdicts: Sequence[Verdict], error: str = "") -> None:
    """One case says whether the bag could be replayed, and one more stands for each record that was checked."""
    counts = {
        "tests": str(len(verdicts) + 1),
        "failures": str(sum(bool(verdict.problem) for verdict in verdicts)),
        "errors": str(int(bool(error))),
    }
    root = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(root, "testsuite", counts, name=bag_name)
    whole = ElementTree.SubElement(suite, "testcase", classname=bag_name, name="replay")
    if error:
        ElementTree.SubElement(whole, "error", message=error)
    for number, verdict in enumerate(verdicts, start=1):
        case = ElementTree.SubElement(suite, "testcase", classname=bag_name, name=f"record {number}")
        if verdict.problem:
            ElementTree.SubElement(case, "failure", message=verdict.problem).text = verdict.diff
    ElementTree.indent(root)
    text = _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", ElementTree.tostring(root, encoding="unicode"))
    with replacing_file(path) as file:
        file.write(f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'.encode())
