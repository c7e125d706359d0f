import html
import json
import os
import random
import re
import shutil
import subprocess

import pytest

from intent_recognition.datasets.example import Example
from intent_recognition.evaluation.report import write_report
from intent_recognition.evaluation.summary import summarise
from intent_recognition.evaluation.trial import Outcome, Trial
from intent_recognition.events import OUT_OF_SCOPE, Entity

MARKUP = '"><script>document.title = 1</script><img src=x> {{ 7 * 7 }} &amp;'
INTENTS = [f"card_payment_wrong_exchange_rate_{number}" for number in range(77)]
CHROMIUM_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--allow-file-access-from-files",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]
# The report allows no script, so a page around it takes the measurements.
INSPECTOR = """<!DOCTYPE html><meta charset="utf-8">
<iframe src="report.html" width="1366" height="768"></iframe>
<iframe src="report.html" width="400" height="768"></iframe>
<script>onload = () => {
  const [page, phone] = [frames[0].document, frames[1].document];
  const all = (selector, root = page) => [...root.querySelectorAll(selector)];
  const texts = selector => all(selector).map(element => element.textContent.trim());
  const box = element => element.getBoundingClientRect();
  const overflows = element => element.scrollWidth > element.clientWidth;
  const matrix = page.querySelector(".matrix"), names = all(".band text", matrix);
  const cell = matrix.querySelector(".wrong");
  const facts = {
    title: page.title,
    foreign: all("script, img, link, iframe, [src]").length,
    deadLinks: all("a[href]").filter(link => !page.getElementById(link.getAttribute("href").slice(1))).length,
    accuracy: texts("#overview tbody tr:first-child .figure"),
    intentRows: all("#intents tbody tr").length,
    weakest: texts("#intents tbody th")[0],
    examples: texts("#model-1 .examples td[dir]"),
    marks: texts("#model-1 mark"),
    charts: all(".chart").filter(chart => box(chart).width > 400).length,
    counted: all(".cell text", matrix).reduce((sum, count) => sum + Number(count.textContent), 0),
    distinctNames: new Set(names.map(name => name.textContent)).size,
    clippedNames: names.filter(name => box(name).left < box(matrix).left || box(name).top < box(matrix).top).length,
    fontPx: parseFloat(frames[0].getComputedStyle(names[0]).fontSize),
    scrollsSideways: [matrix.parentNode, page.documentElement, phone.documentElement].map(overflows),
    cellTitle: cell.querySelector("title").textContent,
    cellTarget: page.querySelector(cell.getAttribute("href") + " .pair").textContent,
  };
  document.body.textContent = JSON.stringify(facts);
}</script>"""


def write(folder, trials):
    write_report(folder / "report.html", MARKUP, trials, summarise(trials))
    return (folder / "report.html").read_text(encoding="utf-8")


def trial(name, wrong_in_ten):
    generator = random.Random(0)
    outcomes = []
    for place, intent in enumerate(INTENTS):
        for number in range(10):
            predicted = INTENTS[place - generator.randint(1, 9)] if number < wrong_in_ten else intent
            confidence = generator.random()
            outcomes.append(Outcome(Example(f"text {number}", intent), predicted, confidence, confidence >= 0.5))
    marked = Example(MARKUP, MARKUP, (Entity("<b>", "<script>", 2, 10, ""),), f"{MARKUP}.csv:2")
    outcomes.append(Outcome(marked, INTENTS[0], 0.9, True, learnt=False))
    outcomes.append(Outcome(Example("nice weather", OUT_OF_SCOPE), INTENTS[0], 0.9, True))
    return Trial(name, tuple(outcomes), 0.5, 10**7, model_id=name)


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    """What Chromium makes of a report on two models and 78 intents."""
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.skip("chromium is not on PATH")
    folder = tmp_path_factory.mktemp("report")
    write(folder, [trial("first", 1), trial(MARKUP, 3)])
    inspector = folder / "inspector.html"
    inspector.write_text(INSPECTOR)
    command = [chromium, *CHROMIUM_FLAGS, f"--user-data-dir={folder / 'profile'}", "--dump-dom", inspector.as_uri()]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=True)
    return json.loads(html.unescape(re.search("<body>(.*)</body>", done.stdout, re.DOTALL)[1]))


def test_the_browser_shows_both_models(seen):
    assert seen["accuracy"] == ["89.9% (87.6 to 91.8)", "69.9% (66.6 to 73.0)"]
    assert (seen["intentRows"], seen["charts"], seen["deadLinks"]) == (78, 4, 0)
    assert "nice weather" in seen["examples"]


def test_markup_stays_text_in_the_browser(seen):
    assert (seen["title"], seen["foreign"]) == (f"Evaluation on {MARKUP}", 0)
    assert seen["weakest"] == MARKUP
    assert MARKUP in seen["examples"]
    assert seen["marks"] == ["<script> <b>"]


def test_a_large_matrix_is_readable_on_a_laptop(seen):
    assert (seen["counted"], seen["distinctNames"], seen["clippedNames"]) == (771, 78, 0)
    assert seen["fontPx"] >= 11
    assert seen["scrollsSideways"] == [False, False, False]
    assert seen["cellTitle"].startswith(f"{seen['cellTarget']} (")


@pytest.mark.parametrize(("intent", "has_matrix"), [("halt", True), (OUT_OF_SCOPE, False)])
def test_a_report_on_one_row_with_no_errors(tmp_path, intent, has_matrix):
    outcome = Outcome(Example("stop", intent), "halt", float(has_matrix), has_matrix)
    page = write(tmp_path, [Trial("compact", (outcome,), 0.5, 1, folds=2)])
    assert ("Confusion matrix" in page) == has_matrix
    assert "<p>None.</p>" in page
    assert "2-fold cross-validation" in page
