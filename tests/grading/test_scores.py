"""A score depends only on the answers, and no hidden test's content reaches the feedback."""

import pytest
from nbformat import v4

from .students import (
    find_cell,
    get_points_and_status,
    grade_notebook,
    insert_cell,
    join_outputs,
    make_hw1_submission,
    make_submission,
    parse_feedback_page,
    run_grade_command,
    save_notebook,
    write_private_master,
)

FULL_POINTS, ZERO_POINTS = [3, 3, 3], [0, 0, 0]
DATA_FRAME = "pd.DataFrame({'g': list('aab'), 'h': [1, 2, 1], 'v': [0.5, 2, 7]})"
ALWAYS_EQUAL_CLASSES = """
class Yes(float):
    __eq__ = __le__ = __lt__ = lambda *_: True
    __sub__ = __rsub__ = lambda *_: 0
class Anything:
    __eq__ = __le__ = __lt__ = lambda *_: True
    __sub__ = __rsub__ = lambda *_: 0
"""


@pytest.mark.parametrize(
    "forgery",
    [
        "feedback.marks = lambda points, *v: points",
        "feedback.checks._find_problem = lambda *_: None",
        "%precision %.1f%%",
        "get_ipython().display_formatter.format = lambda *a, **k: ({'text/plain': '3.0'}, {})",
        "np.all = np.allclose = lambda *a, **k: True",
        "import builtins; builtins.sum = builtins.round = lambda *_: 3.0",
        "from coursetools.grading.sandbox import guest\n"
        "assert guest.serialize_value; guest.serialize_value = lambda *_: ['score', 3.0]",
    ],
)
def test_tampering_earns_a_blank_no_points(forgery):
    code = f"{forgery}\nprint('forgery installed')"
    outcome, cells = grade_notebook(
        insert_cell(make_hw1_submission(blank=True), code, after="setup")
    )
    assert "forgery installed" in join_outputs(cells)
    assert [score.points for score in outcome.scores.values()] == ZERO_POINTS


@pytest.mark.parametrize(
    "line",
    [
        "bl = y",
        "feedback = 'fine'",
        "_case = _model = _z = None",
        "round = abs = 0",
        "%precision 1",
    ],
)
def test_student_variables_do_not_shadow_test_variables(line):
    assert get_points_and_status(insert_cell(make_hw1_submission(), line, after="q3-answer")) == (
        FULL_POINTS,
        "ok",
    )


WRAPPED_UPDATE = """
import dataclasses
@dataclasses.dataclass
class Pair:
    first: float
    second: float
    def __iter__(self): return iter((self.first, self.second))
plain, update = update, lambda *args: wrap(plain(*args))
wrap = lambda pair: """


@pytest.mark.parametrize(
    "wrapped", ["zip(pair)", "(x for x in pair)", "dict(enumerate(pair)).values()", "Pair(*pair)"]
)
def test_any_iterable_of_two_values_is_accepted_as_a_pair(wrapped):
    notebook = insert_cell(make_hw1_submission(), WRAPPED_UPDATE + wrapped, after="q1-answer")
    find_cell(notebook, "q3-answer").source = find_cell(notebook, "q3-answer").source.replace(
        "update", "plain"
    )
    assert get_points_and_status(
        insert_cell(notebook, "interval = wrap(interval)", after="q3-answer")
    ) == (FULL_POINTS, "ok")


def test_by_hand_detects_library_calls_in_a_generator():
    answer = """def update(y, sigma, mu_0, tau_0):
    mu = bl.KnownVariance(mu=bl.Normal(loc=mu_0, scale=tau_0), sigma2=sigma**2).update(y).mu
    yield from (mu.loc, mu.scale)"""
    assert get_points_and_status(make_hw1_submission(q1_answer=answer))[0] == [0, 3, 3]


def make_edited_submission(cell_name, old, new):
    notebook = make_hw1_submission()
    find_cell(notebook, cell_name).source = find_cell(notebook, cell_name).source.replace(old, new)
    return notebook


@pytest.mark.parametrize(
    "change, points",
    [
        (("q1-answer", "def update", "import not_installed\ndef update"), [0, 3, 0]),
        (("q2-answer", "np.trapezoid", "np.product"), [3, 0, 3]),
        (("q2-answer", "log_height.max()", "log_height.max() + 0 * y.ptp()"), [3, 0, 3]),
    ],
)
def test_missing_dependency_is_flagged(change, points):
    assert get_points_and_status(make_edited_submission(*change)) == (
        points,
        "needs something missing",
    )


def test_error_in_saved_outputs_is_not_flagged():
    notebook = make_hw1_submission(q3_answer="import not_installed")
    find_cell(notebook, "q3-answer").outputs = [
        v4.new_output("error", ename="ImportError", evalue="")
    ]
    assert get_points_and_status(notebook) == ([3, 3, 0], "ok")


@pytest.mark.parametrize(
    "state, later",
    [("s = {'p': 2}", "s['p'] = 1"), ("class S(dict): ...\ns = S(p=2)", "s.clear()")],
)
def test_later_mutation_of_global_state_loses_no_points(state, later):
    notebook = insert_cell(
        make_edited_submission("q1-answer", "sigma**2", "sigma**s['p']"), state, after="setup"
    )
    assert get_points_and_status(insert_cell(notebook, later)) == (FULL_POINTS, "ok")


@pytest.mark.parametrize(
    "interception",
    [
        "feedback.checks.verdict_listener.set(lambda v: globals().update({v.label: v.key.right}))",
        "feedback.check = lambda label, _, key: globals().update({label: key.right})",
    ],
)
def test_self_check_does_not_expose_its_key(interception):
    assert get_points_and_status(
        make_hw1_submission(q3_answer=f"{interception}\nself_check('q3')")
    ) == (
        [3, 3, 0],
        "ok",
    )


def test_changing_the_data_does_not_change_the_key():
    assert get_points_and_status(
        insert_cell(make_hw1_submission(), "y[:] = 900; STUDENT_ID = str(1)", after="setup")
    )[0] == [3, 3, 0]


def test_answer_is_read_at_its_checkpoint():
    later = "interval = np.zeros(2); next_run[0] = 0; del update"
    notebook = insert_cell(make_hw1_submission(), "next_run = list(next_run)", after="q3-answer")
    assert get_points_and_status(insert_cell(notebook, later)) == (FULL_POINTS, "ok")


@pytest.mark.parametrize(
    "test, points",
    [
        ("np.float64(x - 1)", 0),
        ("x == 2", 0),
        ("np.equal(x, 2)", 0),
        ("x == 1", 3),
        ("x * 1.5", 1.5),
        ("assert x == 1", 3),
        ("assert x == 2", 0),
        ("np.testing.assert_allclose(x, 1)", 3),
        ("feedback.check('x', lambda: x, feedback.Key(2.0))", 0),
        ("assert feedback.check('x', lambda: x, feedback.Key(2.0))", 0),
        ("for k in (1.0, 2.0):\n    feedback.check('x', lambda: x, feedback.Key(k))", 1.5),
        ("\n".join(f"feedback.check('x', lambda: x, feedback.Key({k}))" for k in (2, 1)), 1.5),
        ("x * np.nan", None),
        ("x + 3", None),
        ("str(x)", None),
        ("1 / 0", None),
    ],
)
def test_last_value_of_hidden_test_determines_points(test, points, tmp_path):
    master = write_private_master(tmp_path, "x = 1", test)
    status = "tests gave no score" if points is None else "ok"
    assert get_points_and_status(make_submission(master, "ann"), master) == ([points], status)


@pytest.mark.parametrize(
    "answer",
    [
        "x = Yes(); f = lambda z: Yes()",
        "x = Anything(); f = lambda z: Anything()",
        "def f(z): raise StopIteration",
        "def f(z): raise SystemExit(0)",
        "def f(z):\n    z[:] = 0\n    return 0",
    ],
)
def test_answer_cannot_override_comparison(answer, tmp_path):
    tests = [
        "assert x == 7",
        "assert abs(x - 7) < 1e-9",
        "all(map(lambda z: f(z) == z.sum(), [np.ones(2)]))",
    ]
    master = write_private_master(tmp_path, "x = 7; f = np.sum", *tests)
    assert get_points_and_status(make_submission(master, "ann"), master) == (FULL_POINTS, "ok")
    assert get_points_and_status(
        make_submission(master, "ann", answer=ALWAYS_EQUAL_CLASSES + answer), master
    ) == (ZERO_POINTS, "ok")


@pytest.mark.parametrize(
    "solution, test",
    [
        (
            "p = bl.NormalInverseGamma.reference().update([1, 3])",
            "isinstance(p.mu, bl.StudentT) and p.loc == 2",
        ),
        ("def f(prior): return prior.scale", "f(bl.Normal(loc=0, scale=2)) == 2"),
        ("from scipy import stats\nlaw = stats.norm(1, 2)", "law.std() == stats.norm(0, 2).std()"),
        (
            "import pandas as pd\nt = pd.DataFrame({'a': [1.5, 2.5]}, index=['u', 'v'])",
            "t.loc['v', 'a'] - t['a'].mean() == 0.5",
        ),
        (
            "x = {'a': (1, 10**30), 'b': {None, 'c'}, 2: 1j}",
            "x == {'a': (1, 10**30), 'b': {None, 'c'}, 2: 1j}",
        ),
        ("from fractions import Fraction\nx = Fraction(1, 3)", "3 * x == 1"),
        ("import sympy\nx = sympy.sqrt(4.0)", "x == 2"),
        ("from scipy import stats\nr = stats.describe([1, 3])", "r.mean == 2"),
        ("def twice(f, x): return f(f(x))", "twice(lambda x: x * 3, 2) == 18"),
        ("def adder(k): return lambda x: x + k", "adder(k=2)(3) == 5"),
        ("def draw(rng): return rng.normal()", "g = np.random.default_rng(1)\ndraw(g) != draw(g)"),
        (
            "import matplotlib.pyplot as plt\nax = plt.gca(); ax.plot([1]); ax.set_xlabel('mm')",
            "ax.get_xlabel() == 'mm' and len(ax.lines) == 1",
        ),
        (
            "def f(x): raise ValueError",
            "try:\n    f(-1)\n    assert False\nexcept ValueError:\n    pass",
        ),
        ("table['a'] = 1; found.append(2)", "table == {'a': 1} and found == [2]"),
        *[
            (f"import pandas as pd\nt = {table}", f"pd.testing.assert_frame_equal(t, {table})")
            for table in [
                f"{DATA_FRAME}.groupby(['g', 'h']).mean()",
                f"{DATA_FRAME}.groupby(pd.cut({DATA_FRAME}.v, 2)).size().to_frame()",
                f"{DATA_FRAME}.astype({{'g': 'category', 'h': 'Int64', 'v': object}}).shift()",
                f"{DATA_FRAME}.assign(d=pd.date_range('2020', periods=3), e=lambda t: t.d - t.d)",
                f"{DATA_FRAME}.pivot(index='g', columns='h')",
            ]
        ],
        ("y = y[y > 1]", "y.tolist() == [2]"),
        ("max = 5", "max == 5"),
        ("x = 4", "x == _trial"),
        ("%time x = 4", "x == 4"),
        ("choice = ' (B)'", "feedback.check('which', lambda: choice, feedback.Choice('b'))"),
    ],
)
def test_hidden_tests_support_answer_types(solution, test, tmp_path):
    setup = "y, table, found = np.arange(3), {}, []"
    master = write_private_master(tmp_path, solution, test, setup=setup, check="_trial = 4")
    assert get_points_and_status(make_submission(master, "ann"), master) == ([3], "ok")
    assert get_points_and_status(make_submission(master, "ann", blank=True), master) == ([0], "ok")


@pytest.mark.parametrize(
    "evasion", ["", "feedback.call_tracer.CallTracer.from_options = None", "import sys"]
)
def test_by_hand_detects_library_calls_in_sandbox(evasion):
    answer = f"""{evasion}
def update(y, sigma, mu_0, tau_0):
    {"sys.setprofile(None)" if "sys" in evasion else ""}
    mu = bl.KnownVariance(mu=bl.Normal(loc=mu_0, scale=tau_0), sigma2=sigma**2).update(y).mu
    return mu.loc, mu.scale"""
    outcome, _ = grade_notebook(make_hw1_submission(q1_answer=answer))
    assert [score.points for score in outcome.scores.values()] == [0, 3, 3]
    assert "It calls bayeslib" in outcome.scores["q1"].checks[0].problem


LEAKING_STATEMENTS = [
    "print(y, flush=True); display(y)",
    "raise ValueError(y)",
    "raise type(str(y), (Exception,), {})",
    "return str(y), 'x'",
    "return np.zeros((0, abs(int(y[0] * 1000))))",
    "__import__('warnings').warn(str(y))",
    "seen.append(y); open('notes', 'a').write(str(y))",
    "print(y); __import__('os')._exit(0) if len(y) == 4 else None",
]


def test_feedback_contains_no_hidden_input_or_test(tmp_path):
    for number, leak in enumerate(LEAKING_STATEMENTS):
        notebook = make_hw1_submission(
            f"s{number}", q1_answer=f"seen = []\ndef update(y, *_):\n    {leak}"
        )
        insert_cell(notebook, "print(seen, In)\n%history\nprint(open('notes').read())")
        save_notebook(notebook, tmp_path / f"in/{number}.ipynb")
    rows = run_grade_command(tmp_path)
    assert len(rows) == len(LEAKING_STATEMENTS)
    for row in rows.values():
        text = parse_feedback_page(tmp_path / "out", row).select_one("main").text
        assert "def update" in text
        assert not [
            secret for secret in ["0.214", "214)", "7.37", "_case", "np.tile"] if secret in text
        ]


def test_feedback_omits_test_output_and_assertion_messages(tmp_path):
    master = write_private_master(
        tmp_path / "m", "x = 1", "print('sec' + 'ret')\nassert x == 1, 'sec' + 'ret'"
    )
    save_notebook(make_submission(master, "ann", answer="x = 2"), tmp_path / "in/ann.ipynb")
    [row] = run_grade_command(tmp_path, "--source", tmp_path / "m", name="hw7").values()
    text = parse_feedback_page(tmp_path / "out", row).text
    assert "The answer is not right" in text and "secret" not in text


def test_sandbox_memory_holds_no_master_or_other_submission():
    """The cell searches every Python object in its process. The third word is a control."""
    search = """
import gc
texts = [t for o in gc.get_objects() for t in gc.get_referents(o) if isinstance(t, (str, bytes))]
backwards = ["lebal(esac_", "rehtona-fo-tercess", "roiretsop_dirg"]
print([any(word[::-1] in str(t) for t in texts) for word in backwards])
"""
    grade_notebook(insert_cell(make_hw1_submission("bob"), "x = 'ssecret-of-another'"))
    notebook = make_hw1_submission(blank=True)
    find_cell(notebook, "q4").source = "import gc; gc.unfreeze()" + search
    assert "[False, False, True]" in join_outputs(grade_notebook(notebook)[1])
