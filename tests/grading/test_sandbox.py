"""Each guarantee and limit in docs/sandbox.md."""

import os
import socket
import stat
import subprocess
import sys
import threading
import time
from contextlib import closing
from signal import SIG_DFL, SIGINT, signal
from types import SimpleNamespace

import psutil
import pytest

from coursetools import HOMEWORK, ROOT
from coursetools.grading import grade as command
from coursetools.grading.autograde import notebook_run
from coursetools.grading.autograde.runner import start_preloaded_fork_server
from coursetools.grading.sandbox import canary, confine, host, limits

from .students import (
    get_points_and_status,
    grade_notebook,
    insert_cell,
    join_outputs,
    make_hw1_submission,
    make_submission,
    read_sheet_rows,
    run_grade_command,
    save_notebook,
    write_private_master,
)

FULL_POINTS = [3, 3, 3]
LINUX_ONLY = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has this")


def run_in_sandbox(code, confined=True):
    """Return the result of one cell in a new sandbox."""
    with start_preloaded_fork_server(), host.Sandbox({}, confined) as sandbox:
        return sandbox.run_cell(f"import os, socket, subprocess\n{code}", 60)[0]


@pytest.mark.parametrize(
    "code",
    [
        "open(MASTER).read()",
        "open(FILE).read()",
        "os.listdir(FOLDER)",
        "os.listdir('..')",
        "open(FILE, 'a').write('x')",
        "open(FOLDER + '/new', 'w')",
        "open(bl.__file__, 'a')",
        "os.truncate(FILE, 0)",
        "os.open(FILE, os.O_RDONLY | os.O_TRUNC)",
        "os.remove(FILE)",
        "os.rename(FILE, 'mine')",
        "os.link(FILE, 'mine')",
        "os.symlink(FILE, 'mine'); open('mine').read()",
        pytest.param("open(f'/proc/{GRADER}/environ').read()", marks=LINUX_ONLY),
        "socket.socket(socket.AF_UNIX).connect(FOLDER + '/socket')",
        pytest.param("socket.socketpair(type=socket.SOCK_DGRAM)", marks=LINUX_ONLY),
        "os.kill(GRADER, 0)",
        "subprocess.Popen(['true'])",
        "os.execv('/usr/bin/env', ['env'])",
    ],
)
def test_forbidden_operation_is_denied(code, tmp_path):
    (file := tmp_path / "marks").write_text("kept")
    names = {"MASTER": HOMEWORK / "hw1.md", "FILE": file, "FOLDER": tmp_path, "GRADER": os.getpid()}
    definitions = "; ".join(
        f"{name} = {value if name == 'GRADER' else str(value)!r}" for name, value in names.items()
    )
    assert run_in_sandbox(f"import bayeslib as bl; {definitions}\n{code}").is_denied
    assert file.read_text() == "kept" and list(tmp_path.iterdir()) == [file]


def test_outside_file_keeps_its_mode_and_mtime(tmp_path):
    (file := tmp_path / "marks").touch(0o600)
    before = file.stat()
    run_in_sandbox(f"os.chmod({str(file)!r}, 0o777)")
    run_in_sandbox(f"os.utime({str(file)!r}, (0, 0))")
    assert (stat.S_IMODE(file.stat().st_mode), file.stat().st_mtime) == (0o600, before.st_mtime)


def test_udp_datagram_is_not_delivered():
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        send = f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'%s', {udp.getsockname()})"
        assert run_in_sandbox(send % "confined").is_denied
        run_in_sandbox(send % "unconfined", confined=False)
        assert udp.recv(99) == b"unconfined"


@pytest.mark.parametrize(
    "code",
    [
        "import shutil, tempfile; open('a', 'w').write('1'); shutil.copy2('a', tempfile.mkdtemp())",
        "open('mine.py', 'w').write('x = 1'); import mine",
        "from concurrent.futures import ThreadPoolExecutor as T; T().submit(abs, -1).result()",
        "import asyncio; await asyncio.sleep(0)",
        "import sympy, scipy.signal, sqlite3, ssl; sympy.integrate('x')",
        "import bayeslib as bl; bl.plots.use_style(); bl.plots.density(bl.Normal(loc=0, scale=1))",
        "import pandas as pd, bayeslib as bl; pd.read_csv(bl.datasets.path('penguins')).plot()",
        "%pip install bayeslib\n!ls\n%load_ext autoreload\n%timeit -n1 -r1 1\nlen?",
    ],
)
def test_permitted_operation_succeeds(code):
    result = run_in_sandbox(code)
    assert not result.exception_name, result.outputs


def test_preloaded_modules_have_no_unresolved_lazy_import_of_coursetools():
    """A confined process could not read the module's file."""
    code = """
import sys, types
print([
    repr(value)
    for name, module in list(sys.modules.items()) if name.startswith("coursetools")
    for value in vars(module).values() if type(value) is types.LazyImportType
])"""
    [output] = run_in_sandbox(code).outputs
    assert "nbformat" in output.content and "coursetools" not in output.content


def test_memory_error_subclass_is_classified_by_type():
    assert run_in_sandbox("class Full(MemoryError): ...\nraise Full").is_out_of_memory
    assert not run_in_sandbox(
        "class MemoryError(Exception): ...\nraise MemoryError"
    ).is_out_of_memory


@pytest.mark.parametrize(
    "plot",
    [
        "plt.hist([1, 2, 2e6], label='a'); plt.legend(); plt.title('$x^2$'); plt.ylabel('y')",
        "plt.colorbar(plt.imshow([[1, 2]])); plt.suptitle('a'); plt.xlabel('x')",
        "plt.semilogy([1, 1e4], label='a'); plt.legend(bbox_to_anchor=(1.3, 1)); plt.twinx()",
        "plt.annotate('a', (1, 1), (1.2, 1.2), arrowprops={}); plt.xticks(rotation=45)",
        "plt.subplots(1, 2, layout='constrained')[1][0].set_ylabel('y')",
        "plt.figure(dpi=150).add_subplot(projection='3d').set_zlabel('z')",
    ],
)
def test_figure_has_the_bytes_that_savefig_gives(plot):
    """A stored fingerprint includes them."""
    code = f"""
import io, IPython.display, matplotlib.pyplot as plt
{plot}
plt.show()
{plot}
plt.savefig(buffer := io.BytesIO(), format="png", dpi=100, bbox_inches="tight")
plt.close()
IPython.display.Image(buffer.getvalue())"""
    actual, expected = run_in_sandbox(code).outputs
    assert actual.output_type == "image" and actual == expected


@LINUX_ONLY
def test_environment_variables_are_not_inherited(tmp_path):
    """A new grader starts a new fork server. The cell also reads the C environment block."""
    code = """
import ctypes, os
libc = ctypes.CDLL(None)
libc.getauxval.restype = ctypes.c_ulong
start, end = ctypes.c_void_p.in_dll(libc, "program_invocation_name").value, libc.getauxval(31)
print(os.environ, ctypes.string_at(start, end - start))"""
    save_notebook(make_hw1_submission(q4=code), tmp_path / "in/ann.ipynb")
    arguments = [
        sys.executable,
        "-m",
        "coursetools",
        "grade",
        "hw1",
        tmp_path / "in",
        "--out",
        tmp_path / "out",
    ]
    subprocess.run(arguments, cwd=ROOT, env={"A_TOKEN": "hunter2"} | os.environ, check=True)
    [feedback] = (tmp_path / "out/feedback").iterdir()
    assert feedback.read_text().count("OMP_NUM_THREADS") == 2
    assert "hunter2" not in feedback.read_text()


def test_process_and_directory_are_removed_after_grading():
    code = "import os, threading, time; threading.Thread(target=time.sleep, args=[999]).start()"
    _, cells = grade_notebook(
        make_hw1_submission(q4=f"{code}; print('is', os.getpid(), os.getcwd())")
    )
    _, pid, directory = join_outputs(cells).splitlines()[-1].split()
    assert not psutil.pid_exists(int(pid)) and not os.path.exists(directory)  # noqa: PTH110


def test_canary_detects_an_unconfined_sandbox(monkeypatch):
    monkeypatch.setattr(canary, "Sandbox", lambda files, confined: host.Sandbox(files, False))
    with start_preloaded_fork_server():
        assert (
            canary.find_isolation_failure()
            == f"a notebook could {', '.join(canary._FORBIDDEN_OPERATIONS)}"
        )


def test_isolation_failure_stops_grading_without_no_sandbox_flag(tmp_path, monkeypatch):
    monkeypatch.setattr(canary, "find_isolation_failure", lambda: "this is Windows")
    save_notebook(
        make_hw1_submission(q4=f"open({str(tmp_path / 'ran')!r}, 'w')"), tmp_path / "in/ann.ipynb"
    )
    with pytest.raises(SystemExit, match="this is Windows.*WSL.*--no-sandbox"):
        run_grade_command(tmp_path)
    assert not (tmp_path / "ran").exists() and not (tmp_path / "out/grades.csv").exists()
    assert run_grade_command(tmp_path, "--no-sandbox")["ann.ipynb"]["total"] == "9"
    assert (tmp_path / "ran").exists()


def test_output_directory_in_read_allowlist_is_rejected(tmp_path):
    save_notebook(make_hw1_submission(), tmp_path / "in/ann.ipynb")
    with pytest.raises(SystemExit, match="notebooks can read"):
        run_grade_command(tmp_path, output_name=ROOT / "bayeslib/grades")


@pytest.mark.parametrize(
    "code, status",
    [
        ("while True: pass", "timed out"),
        ("sum(range(10**12))", "timed out"),
        ("while True:\n    try:\n        while True: pass\n    except: pass", "timed out"),
        ("import time; time.sleep(999)", "timed out"),
        (
            "import gc\nfrom multiprocessing.connection import Connection as C\n"
            "lines = [c for c in gc.get_objects() if type(c) is C and not c.closed]\n"
            "[os.write(c.fileno(), b'\\0\\0\\1\\0') for c in lines]  # half a message",
            "timed out",
        ),
        ("import os; os._exit(0)", "kernel crashed"),
        ("import ctypes; ctypes.string_at(0)", "kernel crashed"),
        ("for _ in range(3000): print('x' * 999)", "too much output"),
        ("exit()", "ok"),
        ("input()", "ok"),
    ],
)
def test_terminated_cell_does_not_affect_other_scores(code, status):
    notebook = insert_cell(make_hw1_submission(), f"import os\n{code}", before="q2-answer")
    assert get_points_and_status(notebook, timeout=1) == (FULL_POINTS, status)


@pytest.mark.parametrize(
    "code, status",
    [
        ("x = np.ones(15 * 10**7)", "out of memory"),
        ("for i in range(3): open(str(i), 'wb').truncate(40 * 2**20)", "too many files"),
        ("for i in range(2100): open(str(i), 'w').close()", "too many files"),
        pytest.param(
            "import tempfile\nheld = [tempfile.TemporaryFile() for _ in range(3)]\n"
            "for file in held: file.truncate(40 * 2**20)",
            "too many files",
            marks=LINUX_ONLY,
        ),
    ],
)
def test_memory_and_disk_limits_are_enforced(code, status):
    notebook = insert_cell(
        make_hw1_submission(), f"{code}\nimport time; time.sleep(999)", before="q2-answer"
    )
    assert get_points_and_status(notebook, timeout=60) == (FULL_POINTS, status)


def test_file_size_limit_is_enforced():
    assert run_in_sandbox(f"open('big', 'wb').truncate({confine.MAX_DISK_BYTES + 1})").is_denied


def test_timeout_in_hidden_test_affects_only_its_score():
    hang = "f = update\ndef update(y, *a):\n    while len(y) == 1: pass\n    return f(y, *a)"
    assert get_points_and_status(
        insert_cell(make_hw1_submission(), hang, after="q1-answer"), timeout=1
    ) == ([None, 3, 3], "timed out")


def test_notebook_timeout_is_enforced(monkeypatch):
    monkeypatch.setattr(notebook_run, "NOTEBOOK_TIMEOUT_FACTOR", 2)
    notebook = make_hw1_submission()
    for _ in range(notebook_run.NOTEBOOK_TIMEOUT_FACTOR + 3):
        insert_cell(
            notebook,
            "import time\nend = time.process_time() + 0.8\nwhile time.process_time() < end: pass",
            before="q3-answer",
        )
    assert get_points_and_status(notebook, timeout=1) == ([3, 3, None], "timed out")


def test_restarts_are_limited():
    notebook = make_hw1_submission()
    for _ in range(notebook_run.MAX_ATTEMPTS):
        insert_cell(notebook, "import os; os._exit(1)")
    assert get_points_and_status(notebook) == ([None] * 3, "kernel crashed")


def test_output_is_truncated_at_its_limits():
    big = "from IPython.display import HTML; display(HTML('x' * 2 * 10**6))"
    notebook = insert_cell(make_hw1_submission(q4="print('y' * 30_000)"), big)
    outcome, cells = grade_notebook(insert_cell(insert_cell(notebook, big), big))
    assert (join_outputs(cells).count("y" * 1000), join_outputs(cells).count("x" * 10**6)) == (
        20,
        4,
    )
    assert [flag.status for flag in outcome.flags] == ["too much output"]


def test_oversized_answer_scores_zero_without_a_flag(tmp_path):
    master = write_private_master(tmp_path, "x = np.zeros(10**7)", "x[0] == 0")
    assert get_points_and_status(make_submission(master, "ann"), master) == ([0], "ok")


def test_imports_are_not_timed(tmp_path):
    (tmp_path / "slow.py").write_text("import time; time.sleep(2.5); x = 1")
    master = write_private_master(
        tmp_path, "import os, slow\nx = slow.x", "x == 1", front_matter="files: [slow.py]"
    )
    assert get_points_and_status(make_submission(master, "ann"), master, timeout=1) == ([3], "ok")


def run_while_suspended(seconds, timeout):
    """Run a short cell in a process that is given no processor for ``seconds``."""
    with start_preloaded_fork_server(), host.Sandbox({}, True) as sandbox:
        sandbox.guest.process.suspend()
        threading.Timer(
            seconds, lambda: sandbox.guest.process.is_running() and sandbox.guest.process.resume()
        ).start()
        return sandbox.run_cell("1 + 1", timeout)


@LINUX_ONLY  # macOS calls a suspended process asleep
def test_time_waiting_for_a_processor_is_not_charged():
    result, watchdog = run_while_suspended(3, timeout=1)
    assert (result.outputs[0].content, watchdog.reason) == ("2\n", None)


def test_partial_cpu_share_is_not_charged_as_sleep(tmp_path):
    """As on macOS, the status is always sleeping. The process has a fifth of a core."""
    process = SimpleNamespace(
        pid=0,
        status=lambda: psutil.STATUS_SLEEPING,
        cpu_times=lambda: (time.monotonic() / 5, 0),
        memory_info=lambda: SimpleNamespace(rss=0),
    )
    start = time.monotonic()
    watchdog = limits.Watchdog([SimpleNamespace(process=process)], tmp_path, 60, False)
    with closing(limits.WatchdogThread()) as thread, thread.apply_watchdog(watchdog):
        time.sleep(0.5)
    assert 0 < watchdog.charged_seconds <= (time.monotonic() - start) / 5


def test_a_master_that_fails_in_the_sandbox_stops_the_run(tmp_path):
    (data := tmp_path / "hidden.txt").write_text("1")
    master = write_private_master(
        tmp_path / "m", "x = y", "x == 1", setup=f"y = int(open({str(data)!r}).read())"
    )
    save_notebook(notebook := make_submission(master, "ann"), tmp_path / "in/ann.ipynb")
    with pytest.raises(SystemExit, match="master of hw7 itself fails here .PermissionError"):
        run_grade_command(tmp_path, "--source", tmp_path / "m", name="hw7")
    assert not (tmp_path / "out/grades.csv").exists()
    assert get_points_and_status(notebook, master) == ([0], "setup failed")


@LINUX_ONLY
def test_wall_clock_timeout_is_an_external_termination(monkeypatch):
    monkeypatch.setattr(limits, "WALL_CLOCK_TIMEOUT_FACTOR", 0.5)
    with pytest.raises(host.SandboxTerminatedError) as raised:
        run_while_suspended(3, timeout=1)
    assert raised.value.reason == limits.TerminationReason.EXTERNAL


def test_externally_killed_run_is_not_stored(tmp_path, monkeypatch):
    save_notebook(make_hw1_submission(), tmp_path / "in/ann.ipynb")
    with monkeypatch.context() as patch:
        patch.setattr(
            notebook_run.NotebookRun,
            "run_tests",
            lambda self, sandbox: (sandbox.guest.process.terminate(), sandbox.run_cell("1", 60)),
        )
        row = run_grade_command(tmp_path)["ann.ipynb"]
    assert (row["status"], row["total"]) == ("not finished", "")
    assert run_grade_command(tmp_path)["ann.ipynb"]["total"] == "9"


def test_exception_for_one_notebook_does_not_stop_grading(tmp_path, monkeypatch):
    def render_or_fail(cells):
        return {} if not any("bob" in cell.source for cell in cells) else 1 / 0

    for student in ("ann", "bob"):
        save_notebook(make_hw1_submission(student), tmp_path / f"in/{student}.ipynb")
    with monkeypatch.context() as patch:
        patch.setattr(command.markup, "render_work", render_or_fail)
        assert [row["status"] for row in run_grade_command(tmp_path).values()] == [
            "ok",
            "not finished",
        ]
    assert [row["status"] for row in run_grade_command(tmp_path).values()] == ["ok", "ok"]


def test_timeout_is_saved_and_changing_it_regrades(tmp_path):
    slow = "import time\nend = time.process_time() + 1.6\nwhile time.process_time() < end: pass"
    save_notebook(insert_cell(make_hw1_submission(), slow), tmp_path / "in/ann.ipynb")
    assert run_grade_command(tmp_path, "--timeout", 1)["ann.ipynb"]["status"] == "timed out"
    assert run_grade_command(tmp_path)["ann.ipynb"]["status"] == "timed out"
    assert run_grade_command(tmp_path, "--timeout", 9)["ann.ipynb"]["status"] == "ok"


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def start_grade_process(root, *options):
    shell_command = (
        f"ulimit -n 256; exec {sys.executable} -m coursetools grade hw1 {root}/in --out {root}/out"
    )
    return psutil.Popen(
        ["bash", "-c", " ".join([shell_command, *options])],
        cwd=ROOT,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal(SIGINT, SIG_DFL),  # a background job starts with Ctrl-C ignored
    )


def test_eight_jobs_fit_in_256_open_files(tmp_path):
    for number in range(40):
        save_notebook(
            make_hw1_submission(f"s{number}", q4="", q5="", q6=""), tmp_path / f"in/{number}.ipynb"
        )
    with start_grade_process(tmp_path, "--jobs", "8") as process:
        process.communicate()
    assert [row["total"] for row in read_sheet_rows(tmp_path / "out").values()] == ["9"] * 40


# Unconfined, a process is not told of its parent's death, and on macOS it never is.
@pytest.mark.parametrize("number, option", [(2, ""), (9, "--no-sandbox")])
def test_interrupted_grader_leaves_no_process_or_partial_grade(number, option, tmp_path):
    save_notebook(make_hw1_submission("ann"), tmp_path / "in/a.ipynb")
    save_notebook(
        insert_cell(make_hw1_submission("bob"), "sum(range(10**12))"), tmp_path / "in/b.ipynb"
    )
    with start_grade_process(tmp_path, "--timeout", "900", "--jobs", "2", option) as process:
        assert b"a.ipynb" in process.stderr.readline()
        descendants = process.children(recursive=True)
        process.send_signal(number)
        process.wait()
    deadline = time.monotonic() + 120
    while any(map(is_alive, descendants)):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    with command.Gradebook(tmp_path / "out") as gradebook:
        assert [row.total for row in command.rows.load_rows(gradebook)] == [9, None]
