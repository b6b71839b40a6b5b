"""Chapter 6's two recipe cells, run in an empty namespace and edited as the chapter says."""

import jupytext
import pytest

from coursetools import CHAPTERS
from tests.cases import MIDGES

REPLACEMENTS = {
    'bl.datasets.path("cavendish")': '"wings.csv"',
    '"density"': '"wing"',
    "loc=5.5": "loc=1.9",
    "sigma2=0.3**2, nu=2": "sigma2=0.1**2, nu=1",
}


def test_edited_recipe_reproduces_hoffs_interval(tmp_path, monkeypatch, capsys):
    cells = jupytext.read(CHAPTERS / "06-midges.md").cells
    sources = [cell.source for cell in cells if cell.cell_type == "code"]
    [index] = [index for index, source in enumerate(sources) if "read_column(" in source]
    code = "\n".join(sources[index : index + 2])
    for original, replacement in REPLACEMENTS.items():
        assert code.count(original) == 1
        code = code.replace(original, replacement)
    rows = "".join(f"Af;{wing}\n".replace(".", ",") for wing in MIDGES)
    (tmp_path / "wings.csv").write_text(f"Midges\n\nArt;WING\nAf;NA\n{rows};\n", "utf-8-sig")
    monkeypatch.chdir(tmp_path)

    namespace = {}
    exec(code, namespace)

    assert capsys.readouterr().out == "9 used, 1 missing\nfrom 1.64 to 2.08\n"
    posterior = namespace["prior"].update(namespace["values"])
    assert posterior.mu.interval(0.95) == pytest.approx((1.727, 1.901), abs=5e-4)
