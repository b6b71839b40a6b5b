"""Encodes answers as plain data. The sandbox serializes, and `deserialize_value` trusts nothing.

A serialized value is a float, bool, str, bytes or None, or a list whose first item is a type tag.
An object of any other type stays in the sandbox, and is represented by an integer handle.
"""

import dataclasses
from collections import namedtuple
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

import bayeslib as bl

from . import pandas_serialization

MAX_VALUE_BYTES = 64 * 2**20
_PRIMITIVE_TYPES: tuple[Any, ...] = (float, str, bytes)
_POINTER_FREE_DTYPE_KINDS = "biufcmMSU"
_CONTAINER_TYPES = {cls.__name__: cls for cls in (list, tuple, set, frozenset)}
_BAYESLIB_TYPES = {name: cls for name, cls in vars(bl).items() if dataclasses.is_dataclass(cls)}


def serialize_value(value: Any, create_handle: Callable[[Any], int]) -> Any:
    """Return ``value`` as plain data. ``create_handle`` registers each unsupported object."""

    def serialize_items(items: Any) -> list[Any]:
        return [serialize_value(item, create_handle) for item in items]

    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in _POINTER_FREE_DTYPE_KINDS:
        tag = "array" if isinstance(value, np.ndarray) else "scalar"
        return [tag, value.dtype.str, value.shape, np.asarray(value).tobytes()]
    if isinstance(value, np.ndarray):
        return ["objects", value.shape, serialize_items(value.ravel().tolist())]
    if value is None or isinstance(value, bool):
        return value
    for primitive_type in _PRIMITIVE_TYPES:
        if isinstance(value, primitive_type):
            return primitive_type(value)
    if isinstance(value, int):
        return ["int", hex(value)]
    if isinstance(value, complex):
        return ["complex", value.real, value.imag]
    if isinstance(value, Fraction):
        return ["fraction", *serialize_items([value.numerator, value.denominator])]
    if isinstance(value, Decimal):
        return ["decimal", str(value)]
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return ["named", list(value._fields), serialize_items(value)]
    for tag, container_type in _CONTAINER_TYPES.items():
        if isinstance(value, container_type):
            return [tag, serialize_items(value)]
    if isinstance(value, dict):
        return ["dict", serialize_items(value.items())]
    if serialized := pandas_serialization.serialize_pandas_value(value):
        tag, arguments = serialized
        return [tag, serialize_items(arguments)]
    if type(value) in _BAYESLIB_TYPES.values():
        return ["record", type(value).__name__, serialize_value(vars(value), create_handle)]
    with suppress(Exception):  # another library's number, such as SymPy's
        if hasattr(type(value), "__float__"):
            return float(value)
    return ["function" if callable(value) else "object", create_handle(value)]


def deserialize_value(serialized: Any, create_proxy: Callable[[int, bool], Any]) -> Any:
    """Invert `serialize_value`. Raise ValueError if ``serialized`` has no known form.

    ``create_proxy`` receives each handle, and whether its object is callable.
    """

    def deserialize_items(items: Any) -> list[Any]:
        return [deserialize_value(item, create_proxy) for item in items]

    match serialized:
        case None | bool() | float() | str() | bytes():
            return serialized
        case ["array" | "scalar" as tag, str(dtype), list(shape), bytes(data)]:
            if np.dtype(dtype).kind in _POINTER_FREE_DTYPE_KINDS:
                array = np.frombuffer(data, dtype).reshape(shape).copy()
                return array if tag == "array" else array[()]
        case ["objects", list(shape), list(items)]:
            return np.fromiter(deserialize_items(items), object).reshape(shape)
        case ["int", str(digits)]:
            return int(digits, 16)
        case ["complex", float(real), float(imaginary)]:
            return complex(real, imaginary)
        case ["fraction", ["int", str(numerator)], ["int", str(denominator)]]:
            return Fraction(int(numerator, 16), int(denominator, 16))
        case ["decimal", str(digits)]:
            return Decimal(digits)
        case ["named", list(fields), list(items)]:
            return namedtuple("Answer", fields, rename=True)(*deserialize_items(items))
        case [str(tag), list(items)] if tag in _CONTAINER_TYPES:
            return _CONTAINER_TYPES[tag](deserialize_items(items))
        case ["dict", list(items)]:
            return dict(deserialize_items(items))
        case [str(tag), list(arguments)] if tag in pandas_serialization.CONSTRUCTORS:
            return pandas_serialization.CONSTRUCTORS[tag](*deserialize_items(arguments))
        case ["record", str(class_name), fields] if class_name in _BAYESLIB_TYPES:
            cls: Any = _BAYESLIB_TYPES[class_name]
            values = deserialize_value(fields, create_proxy)
            names = [field.name for field in dataclasses.fields(cls)]
            return cls._create_unchecked(**{name: values[name] for name in names})
        case ["function" | "object" as tag, int(handle)]:
            return create_proxy(handle, tag == "function")
    raise ValueError("the sandbox sent something that is not a value")
