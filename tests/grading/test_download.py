"""The limits on a download, and on the zips and links inside it."""

import pytest

from coursetools.grading.lms.download import iter_download_files

from .lms_samples import build_zip, grade_zip
from .students import (
    make_hw1_submission,
    run_grade_command,
    save_notebook,
)


def test_nested_zip_over_the_limits_is_reported_and_others_are_read(tmp_path):
    nested = b"x"
    for name in ["x.txt", "3.zip", "2.zip", "1.zip"]:
        nested = build_zip({name: nested})
    many = build_zip({str(n): b"" for n in range(2001)})
    files = {
        "big.zip": build_zip({"zeros": bytes(201 * 2**20)}),
        "cut.zip": b"PK",
        "deep.zip": nested,
    }
    (tmp_path / "all.zip").write_bytes(build_zip(files | {"many.zip": many, "../../ok.txt": b"ok"}))
    has_error = {
        file.name: bool(file.error) for file in iter_download_files(tmp_path / "all.zip", tmp_path)
    }
    rejected_names = ["big.zip", "cut.zip", "deep.zip/1.zip/2.zip/3.zip", "many.zip"]
    assert has_error == {"../../ok.txt": False} | dict.fromkeys(rejected_names, True)


def test_download_over_the_file_limit_is_refused(tmp_path):
    with pytest.raises(SystemExit, match="over 20,000 files"):
        grade_zip(tmp_path, {str(n): b"" for n in range(20_001)})


def test_symlink_outside_the_download_is_not_followed(tmp_path):
    save_notebook(make_hw1_submission("ann"), tmp_path / "elsewhere.ipynb")
    save_notebook(make_hw1_submission("bob"), tmp_path / "in/bob.ipynb")
    (tmp_path / "in/eve.ipynb").symlink_to(tmp_path / "elsewhere.ipynb")
    assert run_grade_command(tmp_path)["eve.ipynb"]["status"] == "unreadable"
