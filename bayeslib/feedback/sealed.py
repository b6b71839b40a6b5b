"""Self-checks that are stored, encoded, in a released notebook.

Sealing keeps a check from being read by accident or returned by a cell. It is not encryption.
"""

import base64
import builtins
import io
import json
import zlib
from collections.abc import Iterator
from contextlib import redirect_stdout
from typing import Any

import numpy as np

from .checks import SELF_CHECK_REMINDER, Verdict, book_url, last_chapter, verdict_listener
from .diagnosis import Problem

_OVERWRITTEN_TEMPLATE = (
    "! {0} is no longer what the setup gives for your ID, and grading uses the setup's {0}. "
    "Run the setup cell again, and then your answers. Give your own examples other names."
)


def seal_checks(checks: dict[str, dict[str, Any]], url: str) -> str:
    """Encode ``checks``, by question name, and the book's ``url`` as a payload for `SelfChecks`.

    A check has the source strings ``setup`` and ``code``, the lists of variable names ``answers``
    and ``data``, and optionally the last ``chapter`` that a hint may link to.
    """
    return base64.b64encode(zlib.compress(json.dumps([checks, url]).encode(), 9)).decode()


def peek_variable(variables: dict[str, Any], name: str) -> Any:
    """Return ``variables[name]``. An iterator is read into a tuple, and replaced by a fresh one."""
    value = variables[name]
    if isinstance(value, Iterator) and type(value).__module__ in ("builtins", "itertools"):
        value = tuple(value)
        variables[name] = iter(value)
    return value


class SelfChecks:
    """The ``self_check`` of a released notebook.

    ``self_check("q1")`` runs that question's check as the grader would, on the data that the setup
    gives for the student's ID, and prints the result.

    Parameters
    ----------
    variables : dict
        The notebook's global variables.
    sealed : str
        The encoded checks, which the ``release`` command writes.
    """

    def __init__(self, variables: dict[str, Any], sealed: str) -> None:
        self._variables, self._sealed = variables, sealed

    def __repr__(self) -> str:
        return 'Call this with the name of a question, as in self_check("q1").'

    def __call__(self, name: str) -> None:
        checks, url = json.loads(zlib.decompress(base64.b64decode(self._sealed)))
        if name not in checks:
            raise ValueError(f"there is no self-check {name!r}; choose from {list(checks)}")
        check = checks[name]
        namespace = self._create_namespace(check["answers"])
        book_url.set(url)
        last_chapter.set(check.get("chapter"))
        try:
            with redirect_stdout(io.StringIO()):
                exec(check["setup"], namespace)
            for data_name in check["data"]:
                if _is_overwritten(namespace.get(data_name), self._variables.get(data_name)):
                    print(_OVERWRITTEN_TEMPLATE.format(data_name))
            for answer_name in check["answers"]:
                namespace.pop(answer_name, None)
            exec(check["code"], namespace)
        except AssertionError as error:
            verdict_listener.get()(Verdict(name, None, Problem(str(error) or "Not right.")))
        except (NameError, NotImplementedError) as error:
            verdict_listener.get()(Verdict(name, None, Problem(f"Not answered yet. {error}")))
        else:
            print(SELF_CHECK_REMINDER)

    def _create_namespace(self, answer_names: list[str]) -> dict[str, Any]:
        """Create globals in which an undefined name falls back to the student's variable."""
        variables = self._variables
        student_id = variables.get("STUDENT_ID", "")
        builtin_values = {k: v for k, v in vars(builtins).items() if k not in answer_names}
        answers = {
            name: peek_variable(variables, name) for name in answer_names if name in variables
        }
        return {"STUDENT_ID": student_id, "__builtins__": variables | answers | builtin_values}


def _is_overwritten(setup_value: Any, student_value: Any) -> bool:
    """Compare numbers, sequences and arrays. A value of any other type counts as unchanged."""
    is_array = hasattr(type(setup_value), "__array__")
    if not (is_array or isinstance(setup_value, int | float | list | tuple)):
        return False
    expected, actual = (np.asarray(x, dtype=object).tolist() for x in (setup_value, student_value))
    return repr(expected) != repr(actual)  # as text, so that nan equals nan
