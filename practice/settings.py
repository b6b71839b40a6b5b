"""What this course adds to every practice question and answer box."""

import bayeslib as bl
from bayeslib.feedback.catalog.mistakes import MISTAKES
from coursetools.practice.settings import PracticeSettings

from .box_mistakes import list_box_mistakes


def _render_t_table() -> str:
    quantiles = {df: bl.StudentT(df=df, loc=0, scale=1).ppf(0.975) for df in range(2, 31)}
    items = "".join(f"<li>{df}: <b>{quantile:.3f}</b></li>" for df, quantile in quantiles.items())
    normal_quantile = bl.Normal(loc=0, scale=1).ppf(0.975)
    return (
        "<details><summary>Table of t</summary><p>The 97.5% point, by degrees of freedom. "
        f"The normal's is {normal_quantile:.3f}.</p><ul>{items}</ul></details>"
    )


SETTINGS = PracticeSettings(
    shared_mistakes=MISTAKES, list_box_mistakes=list_box_mistakes, reference_html=_render_t_table()
)
