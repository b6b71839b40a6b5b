from coursetools.cli.reference import REFERENCE_PATH, render_reference


def test_command_reference_matches_parser():
    assert REFERENCE_PATH.read_text(encoding="utf-8") == render_reference(), (
        "run `python -m coursetools.cli.reference`"
    )
