"""The settings in _config.yml and in the environment."""

import pytest
import yaml

from coursetools import UserError, course, get_book_url


@pytest.fixture
def set_config(monkeypatch):
    return lambda text: monkeypatch.setattr(course, "_load_yaml", lambda _: yaml.safe_load(text))


@pytest.mark.parametrize(
    "line, expected",
    [("solutions_up_to: 0", 0), ("html: {solutions_up_to: 4}", 4), ("solutions_up_to:", None)],
)
def test_solutions_up_to_is_read_at_any_depth(line, expected, set_config):
    set_config(line)
    assert course.get_last_solution_chapter() == expected


@pytest.mark.parametrize(
    "line, message",
    [
        ("solutions_up_to: chapter 4", "must be a chapter's number"),
        ("solution_up_to: 4", "has solution_up_to; write solutions_up_to"),
        ("solutions-up-to: 4", "write solutions_up_to"),
    ],
)
def test_invalid_solutions_up_to_is_rejected(line, message, set_config):
    set_config(line)
    with pytest.raises(UserError, match=message):
        course.get_last_solution_chapter()


def test_download_name_cannot_be_a_path(set_config):
    set_config("download_name: ../notes")
    with pytest.raises(UserError, match=r"download_name .* not '\.\./notes'"):
        course.get_download_name()


@pytest.mark.parametrize(
    "repository, expected",
    [
        ("OWNER/NAME", "https://owner.github.io/NAME"),
        ("OWNER/Owner.github.io.git", "https://owner.github.io"),
        ("OWNER/other.github.io", "https://owner.github.io/other.github.io"),
    ],
)
def test_site_url_follows_repository_name(repository, expected, monkeypatch):
    monkeypatch.delenv("BOOK_URL", raising=False)
    monkeypatch.setenv("BOOK_REPOSITORY_URL", f"https://github.com/{repository}")
    assert get_book_url() == expected
