"""A page is executed once, and its widgets and decks do not change that execution."""

import base64
import json
import re
import zlib
from pathlib import Path

import numpy as np
import pytest

from coursetools import UserError
from coursetools.book.page_execution.deck_fields import fill_deck_fields
from coursetools.book.page_execution.pool import PagePool
from coursetools.book.page_execution.program import extract_site_program
from coursetools.book.snapshots import parse_notebook

PAGE = """
```{code-cell}
import numpy as np
rng, y = np.random.default_rng(1), [1, 2, 4]
```

```{code-cell}
:tags: [hide-input]
rng.random()
```

```{code-cell}
second = rng.random()
```

It was {eval}`f"{second:.6f}"`.

## Exercises

:::{answer} The mean
y.append(rng.random() * 0)
np.mean(y)
:::

```{code-cell}
print(len(y), f"{rng.random():.6f}")
```
"""
DECK = "Draws: {{ second:.6f }} {{ rng.random():.6f }}"


def make_program(page=PAGE, deck=DECK):
    source = Path(__file__).with_name("01-a.md")
    decks = {"a": deck, "b": deck, "misspelt": "{{ secnod:.1f }}"}
    return extract_site_program(parse_notebook(page, source), source, decks)


@pytest.fixture(scope="module")
def pool():
    pages = {
        "valid": PAGE,
        "cell": PAGE.replace("second = ", "second = 1 / 0 + "),
        "prose": PAGE.replace("{second:", "{secnod:"),
        "box": PAGE.replace("np.mean(y)", "np.mean(z)"),
        "crash": PAGE.replace("second = ", "import os; os._exit(7); "),
    }
    with PagePool({name: make_program(page) for name, page in pages.items()}) as pool:
        yield pool


def test_widgets_and_decks_leave_variables_and_draws_unchanged(pool):
    result = pool.wait_for_result("valid")
    _, second, third = (f"{x:.6f}" for x in np.random.default_rng(1).random(3))
    assert result.expression_values == [second]
    assert result.deck_values == dict.fromkeys("ab", [second, third])
    assert result.cell_outputs[-1][0]["text"] == f"3 {third}\n"
    packed = re.search('data-packed="(.*?)"', result.widget_html[0])[1]
    [(_, ranges)] = json.loads(zlib.decompress(base64.b64decode(packed)))["fields"]
    assert ranges[0][1] == 7 / 4


@pytest.mark.parametrize(
    "name, message",
    [
        ("cell", "ZeroDivisionError.*in the cell at line 12"),
        ("prose", "name 'secnod' is not defined.*in {eval}"),
        ("box", "name 'z' is not defined.*in {answer} The mean"),
        ("crash", "exited with code 7"),
    ],
)
def test_error_names_page_and_location(name, message, pool):
    with pytest.raises(UserError, match=f"(?s){name} failed: .*{message}"):
        pool.wait_for_result(name)


def test_deck_error_names_its_field(pool):
    [(name, message)] = pool.wait_for_result("valid").deck_errors.items()
    assert name == "misspelt"
    assert re.search(r"(?s)NameError.*in \{\{ secnod:.1f \}\}", message)


def test_field_without_spaces_is_rejected():
    with pytest.raises(UserError, match="as in {{ pi:.2f }}"):
        fill_deck_fields("{{pi:.2f}}", [])


def test_prose_edit_keeps_program_digest():
    page = PAGE.replace("It was", "# A title\n\nThe second draw\nwas").replace("hide-input", "")
    edited = make_program(page, DECK.replace("Draws:", "Two draws,"))
    assert edited.compute_digest() == make_program().compute_digest()


@pytest.mark.parametrize(
    "old, new",
    [
        ("[1, 2, 4]", "[1, 2, 5]"),
        ("{second:.6f}", "{second:.5f}"),
        ("np.mean(y)", "np.median(y)"),
        ("The mean", "The average"),
        ("## Exercises", "## More"),
        ("{{ second:.6f }}", "{{ second:.1f }}"),
    ],
)
def test_code_edit_changes_program_digest(old, new):
    edited = make_program(PAGE.replace(old, new), DECK.replace(old, new))
    assert edited.compute_digest() != make_program().compute_digest()
