"""From each course system's download and roster to its upload files."""

import io
import zipfile

import nbformat
import pytest

from coursetools.grading.lms.adapter import CourseSystem, GradeUpload, ParsedFilename
from coursetools.grading.lms.registry import COURSE_SYSTEMS, parse_lms_filename
from coursetools.grading.lms.roster import Roster, build_person

from .lms_samples import (
    CANVAS_ROSTER,
    GERMAN_MOODLE_ROSTER,
    MOODLE_ROSTER,
    RUSSIAN_MOODLE_ROSTER,
    WRITTEN_MARKS,
    build_zip,
    grade_zip,
    run_export_command,
)
from .students import (
    edit_sheet,
    make_hw1_submission,
    make_submission,
    run_grade_command,
    save_notebook,
)


def test_canvas_download_is_graded_and_exported(tmp_path, capsys):
    file_a, file_b, file_c = (
        "studenta_LATE_1001_5001_hw1-1.ipynb",
        "studentb_1002_5002_work.zip",
        "studentc_1003_5003_scan.pdf",
    )
    inner = build_zip(
        {
            "__MACOSX/._hw1.ipynb": b"",
            "work/hw1.ipynb": make_hw1_submission("sa"),
            "work/plot.png": b"x",
        }
    )
    sheet = grade_zip(
        tmp_path,
        {
            file_a: make_submission("hw1", "71"),
            file_b: inner,
            file_c: b"%PDF",
            "x_77_5004_hw1.ipynb": make_hw1_submission("sd"),
        },
        CANVAS_ROSTER,
    )
    notebook_b = f"{file_b}/work/hw1.ipynb"
    assert {
        file: (row["roster_name"], row["status"], row["lateness"]) for file, row in sheet.items()
    } == {
        file_a: ("Student, A", "ok", "late"),
        notebook_b: ("Student, B", "ID disagrees", ""),
        file_c: ("Student, C", "no notebook", ""),
        "sd": ("Student, D", "no submission", ""),
        "x_77_5004_hw1.ipynb": ("", "not on roster", ""),
    }
    with pytest.raises(SystemExit, match="no total is final"):
        run_export_command(tmp_path)

    all_marks = WRITTEN_MARKS | {"q1": "1", "q2": "1", "q3": "1"}
    edit_sheet(
        tmp_path / "out",
        {file_a: WRITTEN_MARKS | {"comment": "Good."}, notebook_b: {"q4": "1"}, file_c: all_marks},
    )
    grades, files = run_export_command(tmp_path)
    assert grades == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework 1 (301)"],
        ["    Points Possible", "", "", "", "", "20.00"],
        ["Student, A", "1001", "00071", "sa", "Lab", "14.50"],
    ]
    stderr = capsys.readouterr().err
    assert "awaiting marks: Student, B" in stderr and "excused: Student, C" in stderr
    assert files.keys() == {file_a}
    nbformat.validate(feedback_notebook := nbformat.reads(files[file_a].decode(), 4))
    assert (
        "14.5 of 20" in feedback_notebook.cells[0].source
        and "Good." in feedback_notebook.cells[0].source
    )
    assert b"image/png" in files[file_a] and b"_case" not in files[file_a]

    edit_sheet(
        tmp_path / "out",
        {notebook_b: WRITTEN_MARKS | {"adjustment": "-20"}, "sd": {"adjustment": "0"}},
    )
    grades, files = run_export_command(tmp_path)
    assert [(line[1], line[-1]) for line in grades[3:]] == [("1002", "0.00"), ("1004", "0.00")]
    assert zipfile.ZipFile(io.BytesIO(files[file_b])).namelist() == ["feedback.html"]


def test_canvas_export_requires_column_option_if_no_title_matches(tmp_path):
    name = "studenta_1001_5001_hw1.ipynb"
    grade_zip(
        tmp_path,
        {name: make_hw1_submission("sa")},
        CANVAS_ROSTER.replace("Homework 1 (", "Light ("),
    )
    edit_sheet(tmp_path / "out", {name: WRITTEN_MARKS})
    with pytest.raises(SystemExit, match="--column one of: 'Light', 'Homework 10'"):
        run_export_command(tmp_path)
    assert run_export_command(tmp_path, "--column", "light")[0][0][-1] == "Light (301)"


def test_canvas_attachment_id_determines_the_newest_file(tmp_path):
    old, new = "studenta_1001_5001_hw1.ipynb", "studenta_LATE_1001_5009_hw1-1.ipynb"
    grade_zip(tmp_path, {new: make_hw1_submission("sa")}, CANVAS_ROSTER)
    assert new in grade_zip(tmp_path, {old: make_hw1_submission("sa", blank=True)})
    sheet = grade_zip(
        tmp_path, {old: make_hw1_submission("sa", blank=True), new: make_hw1_submission("sa")}
    )
    assert (sheet[new]["status"], sheet[new]["total"], len(sheet)) == ("several notebooks", "9", 4)


@pytest.mark.parametrize("separator", ["/", "_"])
def test_moodle_download_is_graded_and_exported(separator, tmp_path, capsys):
    name = f"A Student_501_assignsubmission_file{separator}hw1.ipynb"
    assert (
        grade_zip(tmp_path, {name: make_hw1_submission("SA")}, MOODLE_ROSTER)[name]["lateness"]
        == "2 hours late"
    )
    edit_sheet(tmp_path / "out", {name: WRITTEN_MARKS, "sb@example.org": {"adjustment": "0"}})
    (header, *lines), files = run_export_command(tmp_path)
    assert header == MOODLE_ROSTER.splitlines()[0].split(",")[:-1]
    assert [(line[0], line[4], line[-1]) for line in lines] == [
        ("Participant 501", "72.50", "-"),
        ("Participant 502", "0.00", "-"),
    ]
    assert list(files) == [
        f"{prefix}_assignsubmission_file/feedback.html"
        for prefix in ("A Student_501", "B Student_502")
    ]
    stderr = capsys.readouterr().err
    assert "scaled from 20" in stderr and "may skip B_Student" in stderr


def test_german_moodle_worksheet_keeps_its_delimiter_and_decimal_comma(tmp_path):
    name = "A Student_501_assignsubmission_file/hw1.ipynb"
    grade_zip(tmp_path, {name: make_hw1_submission("sa")}, GERMAN_MOODLE_ROSTER)
    edit_sheet(tmp_path / "out", {name: WRITTEN_MARKS})
    assert run_export_command(tmp_path, delimiter=";")[0][1][::4] == ["Teilnehmer/in501", "14,50"]


def test_moodle_columns_are_detected_by_position(tmp_path, capsys):
    directory_names = ["Ann ONeil_1", "Bo DArcy_2", "Cy Ng_3"]
    ann, bo, cy = names = [
        f"{directory_name}_assignsubmission_file/hw1.ipynb" for directory_name in directory_names
    ]
    files = {name: make_hw1_submission(f"s{number}") for number, name in enumerate(names, start=1)}
    sheet = grade_zip(tmp_path, files, RUSSIAN_MOODLE_ROSTER)
    assert {file: row["status"] for file, row in sheet.items()} == {
        ann: "ok",
        bo: "ok",
        "s3": "draft; no submission",
    }
    edit_sheet(tmp_path / "out", {ann: WRITTEN_MARKS})
    (header, line), files = run_export_command(tmp_path)
    assert header == RUSSIAN_MOODLE_ROSTER.splitlines()[0].split(",")[:-1] and line[5] == "14,50"
    assert list(files) == ["Ann ONeil_1_assignsubmission_file/feedback.html"]
    stdout, stderr = capsys.readouterr()
    assert "left out, draft: Cy Ng" in stderr
    assert stdout.index("Allow updating records") < stdout.index("feedback files in a zip")
    run_grade_command(tmp_path, "--choose", cy, download="download.zip")
    assert run_grade_command(tmp_path, download="download.zip")[cy]["total"] == "9"


def test_moodle_blind_marking_is_matched_in_german(tmp_path):
    roster_text = (
        "ID,Status,Bewertung,Bestwertung,Änderbar,Geändert (Abgabe),Geändert (Bewertung)\n"
    )
    roster_text += "".join(
        f'Teilnehmer/in{n},Abgegeben -  - ,,"20,00",Ja,-,-\n' for n in (100, 101)
    )
    files = {
        f"Teilnehmerin_{n}_assignsubmission_file/hw1.ipynb": make_hw1_submission(f"s{n}")
        for n in (100, 101)
    }
    assert [row["status"] for row in grade_zip(tmp_path, files, roster_text).values()] == [
        "ok",
        "ok",
    ]


def test_moodle_group_download_is_refused(tmp_path):
    roster_text = MOODLE_ROSTER.replace(",Grade,", ",Group,Grade,").replace(",,100", ",Team A,,100")
    with pytest.raises(SystemExit, match="group assignment, since 'Team A'"):
        grade_zip(
            tmp_path,
            {"Team A_501_assignsubmission_file/hw1.ipynb": make_hw1_submission("sa")},
            roster_text,
        )


def test_tied_notebooks_require_choose_option(tmp_path, capsys):
    draft, final = (
        f"A Student_501_assignsubmission_file/hw1 {v}.ipynb" for v in ("draft", "final")
    )
    grade_zip(
        tmp_path,
        {draft: make_hw1_submission("sa", q3_answer=""), final: make_hw1_submission("sa")},
        MOODLE_ROSTER,
    )
    assert f"--choose '{final}'" in capsys.readouterr().err
    edit_sheet(tmp_path / "out", {draft: WRITTEN_MARKS})
    with pytest.raises(SystemExit, match="left out, file to choose"):
        run_export_command(tmp_path)
    for options in (["--choose", "hw1 final.ipynb"], []):
        row = run_grade_command(tmp_path, *options, download="download.zip")[final]
        assert (row["status"], row["total"]) == ("several notebooks", "14.5")
    assert run_export_command(tmp_path)[0][1][4] == "72.50"


def test_canvas_handles_combining_marks_grouped_digits_and_hidden_grades(tmp_path, capsys):
    roster_text = 'Student,ID,Section,hw1 (3)\nPoints Possible,,,"1,000.00"\nकिरण,1001,Lab,N/A\n'
    name = "किरण_1001_5001_hw1.ipynb"
    grade_zip(tmp_path, {name: make_hw1_submission("k")}, roster_text)
    edit_sheet(tmp_path / "out", {name: WRITTEN_MARKS})
    grades, files = run_export_command(tmp_path)
    assert grades[2] == ["किरण", "1001", "Lab", "725.00"] and list(files) == [name]
    assert "1. Post the assignment's grades" in capsys.readouterr().out


@pytest.mark.parametrize(
    "directory_names", [["S_1", "S_2", "S_3"], ["B Student_501", "A Student_502"]]
)
def test_worksheet_of_another_assignment_is_refused(directory_names, tmp_path):
    files = {
        f"{directory_name}_assignsubmission_file/hw1.ipynb": make_hw1_submission(directory_name)
        for directory_name in directory_names
    }
    with pytest.raises(SystemExit, match="not those of the roster"):
        grade_zip(tmp_path, files, MOODLE_ROSTER)


def test_plain_list_can_be_added_after_marking(tmp_path):
    files = {
        "1.ipynb": make_hw1_submission("ab12"),
        "Ng, Bo.ipynb": make_hw1_submission("ab12", q5="Mine."),
        "cd56.pdf": b"%PDF",
    }
    grade_zip(tmp_path, files)
    edit_sheet(
        tmp_path / "out", {"1.ipynb": WRITTEN_MARKS, "Ng, Bo.ipynb": WRITTEN_MARKS | {"q6": "5"}}
    )
    sheet = grade_zip(tmp_path, files, "ID,Name\nab12,=Al\nbn34,Bo Ng\ncd56,Cy\nef78,Di\n")
    assert [(row["student"], row["status"], row["total"]) for row in sheet.values()] == [
        ("ab12", "duplicate ID", "14.5"),
        ("bn34", "duplicate ID; ID disagrees", "19.5"),
        ("cd56", "no notebook", ""),
        ("ef78", "no submission", ""),
    ]
    assert run_export_command(tmp_path)[0][:2] == [
        ["ID", "Name", "hw1", "out_of"],
        ["ab12", "'=Al", "14.5", "20"],
    ]


@pytest.mark.parametrize("later_name", ["hw2.ipynb", "scan.pdf"])
def test_ungradable_file_does_not_replace_marked_work(later_name, tmp_path):
    first, second = "studenta_1001_5001_hw1.ipynb", f"studenta_LATE_1001_7001_{later_name}"
    grade_zip(tmp_path, {first: make_hw1_submission("sa")}, CANVAS_ROSTER)
    edit_sheet(tmp_path / "out", {first: WRITTEN_MARKS})
    row = grade_zip(
        tmp_path, {second: make_submission("hw2", "sa") if "hw2" in later_name else b"%PDF"}
    )[first]
    assert (row["status"], row["total"]) == ("later file not graded", "14.5")
    assert list(run_export_command(tmp_path)[1]) == [second]
    assert grade_zip(tmp_path, {first: make_hw1_submission("sa")})[first]["status"] == "ok"


def test_classmates_name_in_a_file_name_does_not_take_their_marks(tmp_path):
    roster_text = "id,name\nal1,Ann Lee\noh2,Omar Haddad\ntl3,Tom Late\n"
    grade_zip(tmp_path, {"Ann Lee.ipynb": make_hw1_submission("al1")}, roster_text)
    edit_sheet(tmp_path / "out", {"Ann Lee.ipynb": WRITTEN_MARKS})
    save_notebook(make_hw1_submission("oh2"), tmp_path / "in/Omar (worked with Ann Lee).ipynb")
    save_notebook(
        make_hw1_submission("tl3", q5="Tom's."), misnamed := tmp_path / "in/from Ann Lee.ipynb"
    )
    sheet = run_grade_command(tmp_path)
    assert [row["total"] for row in sheet.values()] == ["14.5", "9", ""]
    assert sheet["Ann Lee.ipynb"]["status"] == "later file not graded"
    misnamed.rename(tmp_path / "in/Tom Late.ipynb")
    assert [(r["status"], r["total"]) for r in run_grade_command(tmp_path).values()] == [
        ("ok", t) for t in ("14.5", "9", "9")
    ]


def test_stale_adjustment_blocks_export(tmp_path):
    grade_zip(tmp_path, {"a.ipynb": make_hw1_submission("ab12")})
    edit_sheet(tmp_path / "out", {"a.ipynb": WRITTEN_MARKS | {"adjustment": "-2"}})
    grade_zip(tmp_path, {"a.ipynb": make_hw1_submission("ab12", q1_answer="")})
    edit_sheet(tmp_path / "out", {"a.ipynb": WRITTEN_MARKS})
    with pytest.raises(SystemExit, match="adjustment to confirm"):
        run_export_command(tmp_path)


def test_comment_applies_to_a_later_submission(tmp_path):
    grade_zip(tmp_path, {"a.ipynb": make_hw1_submission("ab12")}, "ab12\ncd56\n")
    edit_sheet(tmp_path / "out", {"cd56": {"adjustment": "0", "q5": "0", "comment": "Extension."}})
    row = grade_zip(tmp_path, {"c.ipynb": make_hw1_submission("cd56")})["c.ipynb"]
    assert (row["q5"], row["points_awaiting"], row["comment"]) == (
        "awaiting marks",
        "11",
        "Extension.",
    )


def test_files_with_a_duplicate_id_are_not_exported(tmp_path):
    grade_zip(
        tmp_path,
        {"1.ipynb": make_hw1_submission("ab12"), "2.ipynb": make_hw1_submission("ab12", q5="x")},
        "ab12\n",
    )
    edit_sheet(tmp_path / "out", {"1.ipynb": WRITTEN_MARKS, "2.ipynb": WRITTEN_MARKS})
    with pytest.raises(SystemExit, match="left out, duplicate ID"):
        run_export_command(tmp_path)


class MinimalSystem(CourseSystem):
    """An adapter with only the required methods, for files named "<key> - <name>.ipynb"."""

    name = "Minimal"

    def parse_filename(self, path):
        key, separator, _ = path.partition(" - ")
        return ParsedFilename(self.name, roster_key=key) if separator else None

    def parse_roster(self, header, body):
        if header != ["OrgKey", "Name"]:
            return None
        return Roster(self.name, header, [build_person(row[0], row, [1], [0]) for row in body])

    def build_upload(self, roster, item, grades):
        lines = [[f"#{grade.person.key}", f"{grade.total:g}"] for grade in grades]
        return GradeUpload([["OrgKey", f"{item.name} Points"], *lines], steps=["Import it."])

    def get_feedback_path(self, grade):
        return f"{grade.person.key}.txt"


def test_new_course_system_needs_only_an_adapter_and_a_registry_entry(tmp_path, capsys):
    name = "7 - work.ipynb"
    COURSE_SYSTEMS.insert(0, system := MinimalSystem())
    try:
        sheet = grade_zip(tmp_path, {name: make_hw1_submission("x")}, "OrgKey,Name\n7,Ann\n8,Bo\n")
        edit_sheet(tmp_path / "out", {name: WRITTEN_MARKS})
        grades, files = run_export_command(tmp_path)
    finally:
        COURSE_SYSTEMS.remove(system)
    assert sheet[name]["roster_name"] == "Ann"
    assert grades == [["OrgKey", "hw1 Points"], ["#7", "14.5"]]
    assert b"Total: 14.5 of 20" in files["7.txt"] and "1. Import it." in capsys.readouterr().out
    with pytest.raises(SystemExit, match="the roster is from 'Minimal'"):
        run_export_command(tmp_path)


def test_moodle_directory_has_priority_over_a_canvas_like_file_name():
    filename = parse_lms_filename("Ann_501_assignsubmission_file/ann_1_2_hw1.ipynb")
    assert (filename.system_name, filename.roster_key) == ("Moodle", "501")
