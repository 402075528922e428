import io
import zipfile
from xml.sax.saxutils import escape

import pytest

from bot.workbooks import is_workbook, read_workbook
from rules.refusal import Refusal
from rules.sheets.writer import write_sheet

ROSTER = [["Party"], [], ["Name", "STR", "Hide", "HP"], ["Łukasz", 14, -1, "9/22"], [7, 12, "", 18]]


def packed(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def table(rows, row_tag, cell):
    return "".join(f"<{row_tag}>{''.join(map(cell, row))}</{row_tag}>" for row in rows)


def xlsx(merged=(), **sheets):
    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    listed = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
    links = "".join(
        f'<Relationship Id="{name}" Type="{schema}/worksheet" Target="worksheets/{name}.xml"/>'
        for name in sheets
    )
    book = f'<Relationship Id="b" Type="{schema}/officeDocument" Target="xl/workbook.xml"/>'
    parts = {
        "_rels/.rels": f"<Relationships>{book}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{schema}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
    }
    for name, rows in sheets.items():
        data = table(rows, "row", cell)
        merges = "".join(f'<mergeCell ref="{cells}"/>' for cells in merged)
        parts[f"xl/worksheets/{name}.xml"] = (
            f"<worksheet><sheetData>{data}</sheetData><mergeCells>{merges}</mergeCells></worksheet>"
        )
    return packed(parts)


def ods(**sheets):
    def cell(value):
        if isinstance(value, str):
            kind, text = 'office:value-type="string"', f"<text:p>{escape(value)}</text:p>"
        else:
            kind, text = f'office:value-type="float" office:value="{value}"', ""
        return f"<table:table-cell {kind}>{text}</table:table-cell>"

    tables = "".join(
        f'<table:table table:name="{name}">{table(rows, "table:table-row", cell)}</table:table>'
        for name, rows in sheets.items()
    )
    return packed(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{tables}</office:document-content>",
        }
    )


@pytest.mark.parametrize("save", [xlsx, ods])
def test_the_worksheet_with_the_roster_is_read(save):
    data = save(Notes=[["Session one"]], Party=ROSTER)
    assert is_workbook(data)
    found = read_workbook(data)
    assert [(one.name, write_sheet(one.sheet, one.counters)) for one in found] == [
        ("Łukasz", "STR 14\nHide -1\nHP 9/22"),
        ("7", "STR 12\nHP 18/18"),
    ]
    assert found[0].notes == ("Read the worksheet “Party”, and not “Notes”.",)


@pytest.mark.parametrize("save", [xlsx, ods])
@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ([*ROSTER, ["Bo", 14.5]], "Row 6, column “STR”"),
        ([["Name", "STR"], *([f"Guard {n}", 12] for n in range(501))], "500 characters"),
        ([["Name", *["STR"] * 400]], "400 columns"),
        ([], "empty"),
    ],
    ids=["fraction", "long", "wide", "empty"],
)
def test_the_same_limits_and_refusals(save, rows, said):
    with pytest.raises(Refusal, match=said):
        read_workbook(save(Party=rows))


def test_other_archives_are_refused():
    for data in packed({"word/document.xml": "<a/>"}), xlsx(Party=ROSTER)[:200]:
        with pytest.raises(Refusal, match="not a spreadsheet"):
            read_workbook(data)
    with pytest.raises(Refusal, match="over 16 MB"):
        read_workbook(packed({"content.xml": " " * 2**24, "more": " "}))


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_table_of_loot_gives_way_and_rounding_errors_go(save):
    party = [["Name", "STR"], ["Mei", 13.999999999999998]]
    (mei,) = read_workbook(save(Loot=[["Name", "Value"], ["Ring", 50]], Party=party))
    assert (mei.name, write_sheet(mei.sheet)) == ("Mei", "STR 14")


def test_a_cell_merged_down_counts_in_each_of_its_rows():
    rows = [["Name", "NPC", "STR"], ["Spy", "yes", 9], ["Thug", "", 15], ["Mei", "", 14]]
    found = read_workbook(xlsx(merged=["B2:B3"], Party=rows))
    assert [one.npc for one in found] == [True, True, False]
