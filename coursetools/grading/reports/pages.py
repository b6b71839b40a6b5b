"""Render the templates of the feedback pages, the class overview and the marking page."""

import functools
from pathlib import Path

from markupsafe import Markup

from coursetools.files import compute_sha256
from coursetools.grading.lms.tables import format_number
from coursetools.templating import create_template_environment

from . import markup

_ENVIRONMENT = create_template_environment(__package__)
_ENVIRONMENT.filters.update(
    format_number=format_number,
    render_markdown=lambda text: Markup(markup.render_markdown(text)),
    render_inline_markdown=lambda text: Markup(markup.render_inline_markdown(text)),
)


def render_template(template_name: str, **context: object) -> str:
    """Render ``templates/<template_name>`` with `context`, defining each math glyph only once."""
    return markup.deduplicate_glyphs(_ENVIRONMENT.get_template(template_name).render(context))


@functools.cache
def compute_templates_digest() -> str:
    """Return a hash of all the templates, for invalidating rendered pages."""
    paths = sorted(Path(__file__).with_name("templates").iterdir())
    return compute_sha256(b"".join(path.read_bytes() for path in paths))
