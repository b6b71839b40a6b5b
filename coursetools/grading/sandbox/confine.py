"""Irreversibly confines the current process: Landlock and seccomp on Linux, Seatbelt on macOS."""

import ctypes
import errno
import functools
import json
import os
import signal
import site
import socket
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path
from typing import Any
lazy import fcntl
lazy import resource
lazy import termios

lazy import py_landlock
lazy import pyseccomp

from coursetools import ROOT

# The lazy imports are of modules that not every platform has.

MAX_DISK_BYTES = 100 * 2**20  # for one file, and for the whole working directory
MAX_OPEN_FILES = 64

_SYSTEM_PATHS = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /etc/ld.so.cache /etc/mime.types /etc/localtime
    /usr/share/zoneinfo /usr/share/fonts /usr/local/share/fonts /dev/urandom
    /System/Library /Library/Fonts /opt/homebrew/Cellar /usr/local/Cellar
"""

# Landlock restricts file access. Sockets, signals, new processes and changes to a file's mode or
# times are blocked by allowing only the system calls that a calculation needs.
_ALLOWED_SYSCALLS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 fsync fdatasync ftruncate
    flock sendfile stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2
    readlink readlinkat getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat
    rename renameat renameat2 umask mmap munmap mremap mprotect madvise brk futex set_robust_list
    rseq sched_yield sched_getaffinity rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack pause
    restart_syscall alarm setitimer getitimer nanosleep clock_nanosleep clock_gettime clock_getres
    gettimeofday time times getrusage getrlimit getrandom uname sysinfo getpid getppid gettid
    getuid geteuid getgid getegid pipe pipe2 poll ppoll select pselect6 epoll_create1 epoll_ctl
    epoll_wait epoll_pwait getsockname getsockopt sendto recvfrom exit exit_group
"""
# These succeed and do nothing, so that shutil.copy works.
_NO_OP_SYSCALLS = "chmod fchmod fchmodat utimensat"
_CLONE_THREAD = 0x10000
_PR_SET_PDEATHSIG = 1
_SOCK_TYPE_MASK = 0xF


@functools.cache
def list_readable_paths() -> list[Path]:
    """Return the read allowlist: Python, its packages, shared libraries, fonts and bayeslib."""
    python_paths = [sysconfig.get_path("stdlib"), *site.getsitepackages(), f"{sys.base_prefix}/lib"]
    if site.ENABLE_USER_SITE:
        python_paths.append(site.getusersitepackages())
    paths = [*map(Path, python_paths + _SYSTEM_PATHS.split()), ROOT / "bayeslib"]
    return sorted({path.resolve() for path in paths if path.exists()})


@functools.cache
def open_readable_paths() -> list[int]:
    """Open the allowlist's paths for the life of this process, and return the descriptors.

    On WSL's /mnt/c, a Landlock rule lasts only while some process has its directory open.
    """
    if sys.platform != "linux":
        return []
    return [os.open(path, os.O_PATH) for path in list_readable_paths()]


def prepare_confinement() -> None:
    """Do the work of `confine_process` that forks can share."""
    list_readable_paths()
    if sys.platform == "linux":
        with suppress(Exception):  # confine_process raises it again, and the canary reports it
            _ = py_landlock.Landlock, resource.setrlimit  # resolves the lazy imports
            _build_seccomp_filter()


def confine_process(directory: Path) -> None:
    """Allow reading `list_readable_paths` and writing ``directory``, and nothing else.

    The network, signals and new processes are denied. Raise OSError on an unsupported platform.
    """
    if sys.platform == "linux":
        _apply_landlock_rules(directory)
        _set_resource_limits()
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        _build_seccomp_filter().load()
    elif sys.platform == "darwin":
        _set_resource_limits()
        _apply_seatbelt_profile(directory)
    else:
        raise OSError("this operating system has no sandbox that we can use")


def _set_resource_limits() -> None:
    resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_DISK_BYTES, MAX_DISK_BYTES))
    resource.setrlimit(resource.RLIMIT_NOFILE, (MAX_OPEN_FILES, MAX_OPEN_FILES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _apply_landlock_rules(directory: Path) -> None:
    access = py_landlock.AccessFs
    rules = py_landlock.Landlock(strict=False)  # seccomp blocks what an older Landlock cannot
    for path in list_readable_paths():
        listing = access.READ_DIR if path.is_dir() else access(0)
        rules.add_path_rule(path, access=access.READ_FILE | listing)
    rules.add_path_rule(os.devnull, access=access.READ_FILE | access.WRITE_FILE)
    rules.allow_read_write(directory).add_path_rule(directory, access=access.REFER).apply()


@functools.cache
def _build_seccomp_filter() -> Any:
    """A system call that the filter does not list fails with ENOSYS."""
    syscall_filter = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.ENOSYS))

    def allow_if(syscall: str, argument_index: int, comparison: int, *operands: int) -> None:
        condition = pyseccomp.Arg(argument_index, comparison, *operands)
        syscall_filter.add_rule(pyseccomp.ALLOW, syscall, condition)

    for syscall in _ALLOWED_SYSCALLS.split():
        syscall_filter.add_rule(pyseccomp.ALLOW, syscall)
    for syscall in _NO_OP_SYSCALLS.split():
        syscall_filter.add_rule(pyseccomp.ERRNO(0), syscall)
    for syscall in ("listxattr", "llistxattr", "flistxattr"):
        syscall_filter.add_rule(pyseccomp.ERRNO(errno.ENOTSUP), syscall)
    for syscall, flags_index in [("open", 1), ("openat", 2)]:
        # Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
        allow_if(syscall, flags_index, pyseccomp.MASKED_EQ, os.O_TRUNC, 0)
        for mode in (os.O_WRONLY, os.O_RDWR):
            allow_if(syscall, flags_index, pyseccomp.MASKED_EQ, os.O_ACCMODE, mode)
    for request in (termios.TCGETS, termios.FIONBIO, termios.FIOCLEX, termios.FIONCLEX):
        allow_if("ioctl", 1, pyseccomp.EQ, request)
    allow_if("fcntl", 1, pyseccomp.LE, fcntl.F_SETLKW)  # not F_SETOWN, which can send a signal
    allow_if("fcntl", 1, pyseccomp.EQ, fcntl.F_DUPFD_CLOEXEC)
    allow_if("clone", 0, pyseccomp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD)
    allow_if("prlimit64", 2, pyseccomp.EQ, 0)  # reading a limit, never setting one
    # asyncio needs a connected stream pair. Unlike a datagram socket, it can reach nothing else.
    allow_if("socketpair", 1, pyseccomp.MASKED_EQ, _SOCK_TYPE_MASK, socket.SOCK_STREAM)
    return syscall_filter


def _apply_seatbelt_profile(directory: Path) -> None:
    def format_subpaths(*paths: Path) -> str:
        return " ".join(f"(subpath {json.dumps(str(path), ensure_ascii=False)})" for path in paths)

    profile = f"""(version 1) (deny default)
        (allow file-read-metadata)
        (allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "kern.os")
            (sysctl-name "kern.hostname" "kern.version"))
        (allow file-read* file-map-executable {format_subpaths(*list_readable_paths())})
        (allow file-read* file-write* {format_subpaths(directory.resolve(), Path(os.devnull))})"""
    error = ctypes.c_char_p()
    if ctypes.CDLL(None).sandbox_init(profile.encode(), ctypes.c_uint64(0), ctypes.byref(error)):
        raise OSError(f"Seatbelt refused the profile: {error.value!r}")
