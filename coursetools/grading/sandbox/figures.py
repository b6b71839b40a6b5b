"""The sandbox's Matplotlib backend: every figure is one 100 dpi PNG, whatever a notebook selects.

It replaces matplotlib_inline because an answer's fingerprint includes its figures, so a figure
must have the same bytes in every run. An SVG contains a date and random ids.
"""

import io
from typing import Any

import matplotlib
import matplotlib.pyplot as plt
from IPython.display import publish_display_data
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text

_DPI = 100

_is_rendering_enabled = True


def install_backend(shell: Any) -> None:
    """Select this backend permanently, and have ``shell`` display open figures after each cell."""
    plt.switch_backend(f"module://{__name__}")
    matplotlib.use = plt.switch_backend = _ignore_call
    shell.display_formatter.formatters["image/png"].for_type(Figure, _render_png)
    shell.events.register("post_execute", _display_open_figures)


def _ignore_call(*args: Any, **options: Any) -> None:
    return


def disable_rendering() -> None:
    """Display no more figures in this process. An invalid formula in a label still raises."""
    global _is_rendering_enabled
    _is_rendering_enabled = False


def _render_png(figure: Figure) -> bytes | None:
    if not _is_rendering_enabled:
        _parse_formulas(figure)
        return None
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=_DPI, bbox_inches=_compute_bounding_box(figure))
    return buffer.getvalue()


def _parse_formulas(figure: Figure) -> None:
    for text in figure.findobj(Text):
        if "$" in text.get_text():
            text.get_window_extent()


def _compute_bounding_box(figure: Figure) -> Any:
    """Return savefig's ``bbox_inches``. With "tight", savefig would draw the figure twice.

    The first draw is needed only to position artists, so it is skipped for plain axes.
    """
    padding = matplotlib.rcParams["savefig.pad_inches"]
    needs_layout = (
        figure.get_layout_engine() is not None
        or figure.dpi != _DPI
        or padding == "layout"
        or any(axes.name != "rectilinear" or axes.artists or axes.tables for axes in figure.axes)
    )
    return "tight" if needs_layout else figure.get_tightbbox().padded(padding)


def _display_open_figures(*_: object) -> None:
    try:
        for figure in map(plt.figure, plt.get_fignums()):
            has_content = figure.axes or figure.texts or figure.images
            if has_content and (png := _render_png(figure)):
                publish_display_data({"image/png": png})
    finally:
        plt.close("all")


class _FigureManager(FigureManagerBase):
    def show(self) -> None:
        return  # the figure is displayed at the end of the cell

    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        _display_open_figures()


class FigureCanvas(FigureCanvasAgg):
    """Matplotlib finds a backend's canvas by this name."""

    manager_class = _FigureManager

    def __init__(self, figure: Figure | None = None) -> None:
        super().__init__(figure)
        self._text_sizes: dict[tuple[Any, ...], tuple[float, float, float]] = {}

    def get_renderer(self) -> RendererAgg:
        """Share text sizes among the renderers. Cropping a figure gives it a second renderer."""
        renderer = super().get_renderer()

        def measure_text(text: str, font: FontProperties, ismath: Any) -> tuple[float, ...]:
            key = text, font.copy(), ismath, renderer.dpi
            if key not in self._text_sizes:
                measure = RendererAgg.get_text_width_height_descent
                self._text_sizes[key] = measure(renderer, text, font, ismath)
            return self._text_sizes[key]

        renderer.get_text_width_height_descent = measure_text
        return renderer
