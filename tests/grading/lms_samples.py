"""Sample rosters, and helpers that grade a zip and export it."""

import io
import zipfile

from coursetools.cli import main

from .students import (
    encode_notebook,
    read_csv,
    run_grade_command,
)

CANVAS_ROSTER = """\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (301),Homework 10 (310),Total
,,,,,Manual Posting,,
    Points Possible,,,,,20.00,20.00,(read only)
"Student, A",1001,00071,sa,Lab,,5.00,1
"Student, B",1002,00072,sb,Lab,7.00,,1
"Student, C",1003,00073,sc,Lab,EX,,1
"Student, D",1004,00074,sd,Lab,,,1
"Student, Test",1099,,f00d,Lab,,,1
"""
MOODLE_ROSTER = """Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments
Participant 501,A Student,sa@example.org,Submitted for grading - 2 hours late - Graded,,100.00,Yes,-,-,Kept
Participant 502,B_Student,sb@example.org,No submission,,100.00,Yes,-,-,
"""  # noqa: E501
GERMAN_MOODLE_ROSTER = """ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)
Teilnehmer/in501;A Student;sa@example.org;Abgegeben;;20,00;-
Teilnehmer/in502;B Student;sb@example.org;Keine Abgabe;;20,00;-
"""  # noqa: E501
RUSSIAN_MOODLE_ROSTER = """Идентификатор,Полное имя,Номер,Отдел,Состояние,Оценка,Максимум,Можно изменить,Изменено (ответ),Изменено (оценка),Отзыв
Участник1,Ann O'Neil,s1,Физика,Отправлено -  - ,,"20,00",Да,"4 января 2027, 10:30",-,Было
Участник2,Bo D'Arcy,s2,Физика,Отправлено -  - ,,"20,00",Да,"4 января 2027, 10:31",-,
Участник3,Cy Ng,s3,Физика,Черновик (не отправлено) -  - ,,"20,00",Да,"4 января 2027, 10:32",-,
"""  # noqa: E501
BRIGHTSPACE_ROSTER = """\
OrgDefinedId,Username,Last Name,First Name,Homework 1 Points Grade <Numeric MaxPoints:40 Weight:5>,Homework 10 Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator
#0071,#sa,O'Lee,Ann,,,#
#0072,#sb,Ng,Bo,,3,#
"""  # noqa: E501
WRITTEN_MARKS = {"q4": "3", "q5": "2.5", "q6": "0"}


def build_zip(files):
    """Zip `files`, whose keys are names or, to set the dates, `ZipInfo` objects."""
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in files.items():
            archive.writestr(name, member if isinstance(member, bytes) else encode_notebook(member))
    return data.getvalue()


def grade_zip(root, files, roster_text=None, **options):
    """Zip `files` and grade them, with `roster_text` if it is given. Return the sheet's rows."""
    (root / "download.zip").write_bytes(build_zip(files))
    if roster_text:
        (root / "roster.csv").write_text(roster_text, encoding="utf-8-sig")
    flags = ["--roster", root / "roster.csv"] if roster_text else []
    return run_grade_command(root, *flags, download="download.zip", **options)


def run_export_command(root, *options, delimiter=","):
    """Run `export`, and return the rows of upload.csv and the members of feedback.zip."""
    main(["export", str(root / "out"), "--out", str(root / "upload"), *options])
    archive = zipfile.ZipFile(io.BytesIO((root / "upload/feedback.zip").read_bytes()))
    return read_csv(root / "upload/upload.csv", delimiter), {
        n: archive.read(n) for n in archive.namelist()
    }
