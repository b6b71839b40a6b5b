"""Lets a hidden test use the student's objects. Each use is a request to the sandbox."""

import builtins
import io
import operator
import os
import pickle
import sys
import types
from collections.abc import Iterator
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

import msgspec
import numpy as np

from bayeslib.feedback import call_tracer
from coursetools.grading.sandbox.replies import RemoteError, Reply
from coursetools.grading.sandbox.serialization import MAX_VALUE_BYTES, deserialize_value

# Any other exception is raised as RuntimeError. StopIteration, for one, could end a test's loop.
_RERAISED_EXCEPTIONS = frozendict(
    (name, getattr(builtins, name))
    for name in """
        ArithmeticError AssertionError AttributeError FloatingPointError ImportError IndexError
        KeyError MemoryError NameError NotImplementedError OverflowError RecursionError TypeError
        ValueError ZeroDivisionError
    """.split()  # noqa: SIM905
)


@dataclass
class RequestStats:
    """Counts of the requests that one test has made, and of their results."""

    request_count: int = 0
    call_count: int = 0
    blank_count: int = 0  # unset variables, and stubs that raise NotImplementedError
    value_count: int = 0
    was_denied: bool = False
    is_missing_dependency: bool = False

    @property
    def is_unanswered(self) -> bool:
        return self.blank_count > 0 and not self.value_count


class SandboxClient:
    """The hidden-test process's connection to the sandbox."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._referenced_objects: dict[int, Any] = {}
        self.stats = RequestStats()

    def send_request(self, method_name: str, *args: Any) -> Any:
        """Call a method of `Guest`, and return its value or raise its exception."""
        self.stats.request_count += 1
        reply = self._exchange_messages((method_name, *args))
        while reply.callback_id is not None:
            result = self._run_callback(reply.callback_id, reply.value)
            reply = self._exchange_messages(("callback_result", result))
        if tracer := call_tracer.active_tracer.get():
            tracer.used.update(tracer.forbidden.keys() & reply.forbidden_calls)
        if reply.error:
            raise self._record_error(reply.error, method_name)
        value = deserialize_value(reply.value, self._create_proxy)
        if value is not None and not isinstance(value, FunctionProxy):
            self.stats.value_count += 1
        return value

    def call_function(self, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        """Call ``function`` in the sandbox, under the current check's forbidden calls."""
        self.stats.call_count += 1
        tracer = call_tracer.active_tracer.get()
        forbidden = tracer.forbidden if tracer else {}
        return self.send_request("call_function", function, args, kwargs, forbidden)

    def _run_callback(self, callback_id: int, serialized_arguments: Any) -> Any:
        """Return the callback's result, or the exception that it raises."""
        try:
            args, kwargs = deserialize_value(serialized_arguments, self._create_proxy)
            return self._referenced_objects[callback_id](*args, **kwargs)
        except Exception as error:
            return error

    def _record_error(self, error: RemoteError, method_name: str) -> Exception:
        """Count ``error``, and return the exception to raise for it."""
        exception_type = _RERAISED_EXCEPTIONS.get(error.builtin_type, RuntimeError)
        self.stats.was_denied |= error.is_denied
        self.stats.is_missing_dependency |= error.is_missing_dependency
        if exception_type is NotImplementedError or method_name == "get_variable":
            self.stats.blank_count += 1
        return exception_type(error.message)

    def _exchange_messages(self, request: tuple[Any, ...]) -> Reply:
        message = io.BytesIO()
        _RequestPickler(message, self._referenced_objects).dump(request)
        try:
            self._connection.send_bytes(message.getvalue())
            return msgspec.msgpack.decode(self._connection.recv_bytes(MAX_VALUE_BYTES), type=Reply)
        except EOFError, OSError, msgspec.DecodeError, UnicodeError, RecursionError:
            os._exit(0)  # a test could catch an exception; the grader starts a new sandbox

    def _create_proxy(self, handle: int, is_callable: bool) -> Proxy:
        return (FunctionProxy if is_callable else Proxy)(self, handle)


class _RequestPickler(pickle.Pickler):
    """Copies arguments. A test's own functions are sent by reference, so can only be called."""

    def __init__(self, file: io.BytesIO, referenced_objects: dict[int, Any]) -> None:
        super().__init__(file)
        self._referenced_objects = referenced_objects

    def persistent_id(self, value: Any) -> tuple[Any, ...] | None:
        if isinstance(value, Proxy):
            return "handle", value._handle
        if isinstance(value, np.random.Generator | np.random.RandomState):
            self._referenced_objects[id(value)] = value  # so that its id is not reused
            return "generator", id(value), pickle.dumps(value)
        if isinstance(value, types.FunctionType) and (
            value.__module__ == "__main__" or value.__module__ not in sys.modules
        ):
            self._referenced_objects[id(value)] = value
            return "callback", id(value)
        return None


class Proxy:
    """An object that stays in the sandbox. It equals only itself, whatever its ``__eq__`` does."""

    def __init__(self, client: SandboxClient, handle: int) -> None:
        self._client, self._handle = client, handle

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # NumPy would trust a memory address in __array_interface__
            raise AttributeError(name)
        return self._client.call_function(getattr, self, name)

    def __getitem__(self, index: Any) -> Any:
        return self._client.call_function(operator.getitem, self, index)

    def __len__(self) -> int:
        return self._client.call_function(len, self)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._client.call_function(list, self))

    def __bool__(self) -> bool:
        return self._client.call_function(bool, self) is True

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        array = self._client.call_function(np.asarray, self, float)
        if not isinstance(array, np.ndarray):
            raise TypeError("the answer is not a number")
        return array


class FunctionProxy(Proxy):
    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._client.call_function(self, *args, **kwargs)
