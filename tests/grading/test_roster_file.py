"""Reading class lists that people typed."""

import openpyxl
import pytest
from openpyxl.styles import Font

from coursetools import UserError
from coursetools.grading.lms.roster_file import MAX_ROSTER_ROWS, read_roster

from .lms_samples import BRIGHTSPACE_ROSTER


@pytest.mark.parametrize(
    "text",
    [
        "id,name\n007,Ann Lee\nb2,Bo Ng\n",
        "Name;Student ID\r\nAnn Lee;007\r\n\r\nBo Ng; B2 \r\n;\r\n",
        "Statistics 101,,\n,,\nFirst name,Last name,Student no.\nAnn,Lee,'007\nBo,Ng,b2\n",
        "sep=;\nid;name\n7;Ann Lee\nb2;Bo Ng\nb2;Bo Ng",
        "Ann Lee\t007\nBo Ng\tb2",
        "007 Ann Lee\nb2 Bo Ng",
        "id,name\n---,---\n7.0,Ann\xa0Lee\nb2,Bo Ng",
        "#,Name,Username\n1,Ann Lee,007\n2,Bo Ng,b2",
        "Matrikel,Name\n007,Ann Lee\nb2,Bo Ng",
        "Estadística 101;\nNombre;Matrícula\nAnn Lee;007\nBo Ng;b2",
        "Nombre;Matrícula\nAnn Lee;007\nBo Ng;b2",
        "ID,Name\n007,Ann Lee\nb2,Bo Ng\nTotal,2",
        "Name,ID\nAnn Lee,007\nBo Ng,b2\n,\nTotal: 2 students,\nClass average,",
    ],
)
def test_plain_list_layouts_are_parsed(text, tmp_path):
    (tmp_path / "list.txt").write_text(text, encoding="utf-8", newline="")
    people = read_roster(tmp_path / "list.txt").people
    assert [(person.key, person.name) for person in people] == [("7", "Ann Lee"), ("b2", "Bo Ng")]


@pytest.mark.parametrize(
    "data, message",
    [
        (b"", "no students"),
        (b"id,name\n1,Ann\n1,Bo", "both have the ID 1"),
        (b"id,name\n1.23457E+11,Ann", "Excel has rounded"),
        (b"id,name\n,Ann\n2,Bo\n,Lab B", "'Ann', 'Lab B': no ID"),
        (b"id,name\nSection A,\n1,Ann", "'Section A': no ID"),
        (b"Ann,Lee\nBo,Ng", "which column"),
        (b"Nombre;Usuario\nAnn Lee;alee\nBo Ng;bng", "a student or the headings"),
        (b"Datos;Datos\nNombre;Clave\nAnn;1\nBo;2", "a student or the headings"),
        (b'Status,ID,Note,Max\nRemis -  - ,Participant7,,"20,00"', "columns moved"),
        (b"Ann Lee;alee\nBo Ng;2023", "a student or the headings"),
        ("id,name\n1,Zoë".encode("cp1252"), "CSV UTF-8"),
        (b" " * (20 * 2**20 + 1), "over 20 MB"),
        (b"id,name\n1,Ann" + b",x" * 2000, "row 2 has over 2,000 columns"),
        (b"Nom,Indicateur\n#sa,#\n#sb,#", "no column OrgDefinedId or Username"),
        (b"Username,Last Name,End-of-Line Indicator\n#,Ng,#", "'# Ng #' has no ID"),
    ],
    ids=range(15),
)
def test_ambiguous_or_invalid_roster_is_refused(data, message, tmp_path):
    (tmp_path / "list.csv").write_bytes(data)
    with pytest.raises(UserError, match=message):
        read_roster(tmp_path / "list.csv")


def test_roster_row_limit_is_exact_and_ignores_blank_rows(tmp_path):
    path = tmp_path / "list.csv"
    text = "id,name\n" + "".join(f"s{n},Ann\n,\n" for n in range(MAX_ROSTER_ROWS - 1))
    path.write_text(text, encoding="utf-8")
    assert len(read_roster(path).people) == MAX_ROSTER_ROWS - 1
    path.write_text(f"{text}t1,Bo", encoding="utf-8")
    with pytest.raises(UserError, match="over 10,000 rows"):
        read_roster(path)


def test_workbook_with_a_format_in_its_last_row_is_read(tmp_path):
    workbook = openpyxl.Workbook()
    for row in (["id", "name"], ["a1", "Ann"], ["b2", "Bo"]):
        workbook.active.append(row)
    workbook.active["Z1048576"].font = Font(bold=True)
    workbook.save(tmp_path / "list.xlsx")
    people = read_roster(tmp_path / "list.xlsx").people
    assert [person.cells for person in people] == [["a1", "Ann"], ["b2", "Bo"]]


@pytest.mark.parametrize(
    "text, expected_ids",
    [
        (BRIGHTSPACE_ROSTER, ["sa", "0071"]),
        (BRIGHTSPACE_ROSTER.replace("#0", "0").replace("#s", "s"), ["sa", "0071"]),
        (
            "OrgDefinedId,hw1 Points Grade <Numeric MaxPoints:5>,End-of-Line Indicator\n#71,,#",
            ["71"],
        ),
        ("Username,hw1 Points Grade <Numeric MaxPoints:5>\n#sa,", ["sa"]),
    ],
    ids=["as exported", "no markers", "only OrgDefinedId", "no last column"],
)
def test_brightspace_ids_lose_their_marker(text, expected_ids, tmp_path):
    (tmp_path / "list.csv").write_text(text, encoding="utf-8")
    roster = read_roster(tmp_path / "list.csv")
    assert (roster.system_name, roster.people[0].ids) == ("Brightspace", expected_ids)
