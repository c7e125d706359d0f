import datetime
import io
import zipfile

import openpyxl
import pytest

CLEAN = [("yes, please", "yes"), ("no", "no"), ("café", "NA")]


@pytest.mark.parametrize(
    "content",
    [
        'text,intent\n"yes, please",yes\nno,no\ncafé,NA',
        "\ufeffText;Intent\r\nyes, please;yes\r\nno;no\r\ncafé;NA\r\n",
        "sep=;\rLABEL;Utterance\ryes;yes, please\rno;no\rNA;café\r",
        '"My" robot, v2\n\n,,\n,Training phrase (English),Intent name\n0,"yes, please",yes\n,,\n1,no,no\n2,café,NA\n',
        "category\tintent\ttext\nx\tyes\tyes, please\nx\tno\tno\nx\tNA\tcafé\n",
        'text, intent,\n"yes,\n please", yes ,\n no\u200b,no\xa0\ncafe\u0301,"NA" \n',
        "text|intent\nyes, please|yes\n# the rest\n\ufefftext|intent\nno|no\ncafé|NA\n",
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(pairs, content):
    assert pairs("a.csv", content) == CLEAN


def test_origins_count_physical_lines_and_skipped_rows_are_noted(read):
    dataset = read("a.csv", 'Title\nid,text,intent\n1,"a\nb",x\n\n2,c,y\n3,,\n4,,\n')
    assert [example.origin for example in dataset.examples] == ["a.csv:3", "a.csv:6"]
    assert dataset.notes == (
        "a.csv:1: above the header, so taken as a title.",
        "a.csv:7 and 1 more: has neither text nor intent.",
    )


def test_quotes_in_a_tsv_file_may_be_plain_characters(pairs):
    assert pairs("a.tsv", 'text\tintent\n"hi" he said\tx\n5" nail\ty\n') == [('"hi" he said', "x"), ('5" nail', "y")]
    assert pairs("a.tsv", 'text\tintent\n"hi\tx\nnail 5"\ty\n') == [('"hi', "x"), ('nail 5"', "y")]


def test_the_only_other_column_is_the_intent_if_its_values_repeat(read, refusal):
    assert read("a.csv", "text,act\na,x\nb,x\n").notes == ("a.csv:1: the column `act` is taken as the intent.",)
    assert refusal("a.csv", "text,id\na,1\nb,2\n").startswith("a.csv:1: no column is named `intent`")


@pytest.mark.parametrize(
    ("content", "start"),
    [
        ("text,intent\nyes, please,yes\n", "a.csv:2: has more cells"),
        ("text,intent,\nyes, please,yes\n", "a.csv:2: has more cells"),
        ("text,intent\na,x\nb,\n", "a.csv:3: the example has no intent"),
        ("text,intent\n,x\n", "a.csv:2: the example has no text"),
        ('text,intent\na,x\n"b,x\nc,y\n', "a.csv:3: the quotes don't pair up"),
        ('text,intent\n"a,x\nnail 5",y\n', "a.csv:2: a quote opens here"),
        ("hello,greet\nbye,leave\n", "a.csv:1: found no header"),
        ("a,x\ntext,intent\nb,x\n", "a.csv:1: an example stands above the header"),
        ("utterance,sentence,intent\na,b,x\n", "a.csv:1: both `utterance` and `sentence`"),
        ("text,intent\n#NAME?,x\n", "a.csv:2: holds the spreadsheet error"),
        ("text,intent\r\na,x\r\ncafé,y\r\n".encode("cp1252"), "a.csv:3: is not UTF-8"),
        ("text,intent\na,x\n".encode("utf-16"), "a.csv:1: is not UTF-8"),
        ("text,intent\na,x\n".encode("utf-16-le"), "a.csv:1: is not UTF-8"),
        (f"text,intent\n{'a' * 20_001},x\n", "a.csv:2: the example is over"),
        ("text,intent\n", "a.csv: holds no examples"),
        ("", "a.csv: is empty"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_doubtful_table_is_refused_with_its_line(refusal, content, start):
    assert refusal("a.csv", content).startswith(start)


def test_a_language_column_is_filtered(read):
    dataset = read("a.csv", "text,intent,lang\nhi,greet,en-GB\nhola,greet,es\nok,yes,\n", "en")
    assert [example.text for example in dataset.examples] == ["hi", "ok"]
    assert dataset.notes == ("a.csv:3: left out, because its language is es.",)


@pytest.mark.parametrize(
    "content",
    [
        "text,rater1,Rater 2,annotator_kim\na,x,y,y\nb,x,y,\n",
        "text,label_1,label_2,label_3\na,x,y,y\nb,x,y\n",
        "text,intent,rater\na,x,ann\nb,x,ann\na,y,bo\nb,y,bo\na,y,kim\n",
    ],
)
def test_raters_decide_by_majority_and_a_tie_is_set_aside(read, content):
    dataset = read("a.csv", content)
    assert [(each.text, each.intent, each.ratings) for each in dataset.examples] == [("a", "y", ("x", "y", "y"))]
    assert [each.text for each in dataset.undecided] == ["b"]
    assert dataset.notes[-1].startswith("a.csv:3: left out, because the raters tie")


def test_an_intent_column_overrules_the_raters(pairs):
    assert pairs("a.csv", "text,intent,rater1,rater2\na,z,x,y\nb,,x,x\n") == [("a", "z"), ("b", "x")]


def workbook(hidden=(), **sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def test_every_visible_sheet_with_a_header_is_read(read):
    content = workbook(
        hidden=["old"],
        about=[["Read me"]],
        one=[["Title"], [], [None, "Text", "Intent"], [None, 42, "NA"], [None, "go_x000D_\n[home](place)", 1.0]],
        two=[["intent", "text"], ["yes", "sure"], ["=A2", "=B2"]],
        old=[["text", "intent"], ["stale", "x"]],
    )
    dataset = read("a.xlsx", content)
    assert [(example.text, example.intent, example.origin) for example in dataset.examples] == [
        ("42", "NA", "a.xlsx[one]:4"),
        ("go home", "1", "a.xlsx[one]:5"),
        ("sure", "yes", "a.xlsx[two]:2"),
    ]
    places = ["a.xlsx[about]", "a.xlsx[one]:1", "a.xlsx[two]:3", "a.xlsx[old]"]
    assert [note.partition(": ")[0] for note in dataset.notes] == places


def test_bad_workbooks_are_refused(refusal, monkeypatch):
    dated = workbook(s=[["text", "intent"], [datetime.date(2024, 5, 1), "x"]])
    assert refusal("a.xlsx", dated).startswith("a.xlsx[s]:2: the spreadsheet turned")
    assert refusal("a.xlsx", workbook(s=[["a", "b"]])).startswith("a.xlsx: no visible sheet has a header")
    assert refusal("a.xlsx", dated[:200]).startswith("a.xlsx: is damaged")
    other = io.BytesIO()
    with zipfile.ZipFile(other, "w") as archive:
        archive.writestr("a.txt", "hello")
    assert refusal("a.xlsx", other.getvalue()).startswith("a.xlsx: is not a workbook")
    monkeypatch.setattr("intent_recognition.datasets.workbook.MAX_CELLS", 15)
    assert refusal("a.xlsx", dated).startswith("a.xlsx: spans over 15 cells")
    monkeypatch.setattr("intent_recognition.datasets.files.MAX_UNPACKED_BYTES", 1000)
    assert refusal("a.xlsx", dated).startswith("a.xlsx: unpacks to over")
