"""The sandbox's reply to a request from a hidden test, and the classification of its errors."""

import builtins
import errno
from types import ModuleType
from typing import Any

from msgspec import Struct

from coursetools.execution.collectors import format_error_message
from coursetools.execution.outputs import replace_surrogates

FINAL_SNAPSHOT = ""  # the label of the notebook's variables after its last cell

_DENIED_ERRNOS = (errno.EACCES, errno.EPERM, errno.ENOSYS, errno.EFBIG)
_VERSIONED_LIBRARIES = ("numpy", "scipy", "pandas", "matplotlib")
_MAX_EXCEPTION_CHAIN_LENGTH = 10


class RemoteError(Struct):
    """An exception that was raised in the sandbox."""

    builtin_type: str  # the name of its nearest built-in base class
    message: str = ""
    is_denied: bool = False
    is_missing_dependency: bool = False

    @classmethod
    def from_exception(cls, error: BaseException) -> RemoteError:
        base = next(base for base in type(error).__mro__ if base.__module__ == builtins.__name__)
        message = replace_surrogates(format_error_message(error)[:300])
        return cls(base.__name__, message, is_denied(error), is_missing_dependency(error))


class Reply(Struct):
    """A serialized value, an error, or the arguments for a callback into the hidden test."""

    value: Any = None
    error: RemoteError | None = None
    forbidden_calls: list[str] = []  # what ran that the check's `by_hand` or `without` forbids
    callback_id: int | None = None


def is_missing_dependency(error: BaseException) -> bool:
    """Whether the code may work with the student's own files, packages and library versions."""
    if isinstance(error, AttributeError):
        package = type(error.obj).__module__.partition(".")[0]
        return package in _VERSIONED_LIBRARIES or isinstance(error.obj, ModuleType)
    return isinstance(error, ImportError | FileNotFoundError)


def is_denied(error: BaseException | None) -> bool:
    """Whether the sandbox caused ``error``, or an exception that a library wrapped in it."""
    for _ in range(_MAX_EXCEPTION_CHAIN_LENGTH):
        if isinstance(error, OSError) and error.errno in _DENIED_ERRNOS:
            return True
        error = error and error.__context__
    return False
