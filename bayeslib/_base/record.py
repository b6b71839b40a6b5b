"""The immutable base class of distributions, models and summaries, and its decorators."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, Self, dataclass_transform

import numpy as np

from .labels import UNLABELLED_TYPES, AxisLabels, get_axis_labels, merge_axis_labels
from .types import Real, Size
from .validation import get_broadcast_shape, validate_finite


@dataclass_transform(kw_only_default=True, frozen_default=True)
def define_record[T](cls: type[T]) -> type[T]:
    """Make ``cls`` a frozen, keyword-only dataclass that keeps `Record`'s ``==`` and ``repr``."""
    return dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)


def suppress_float_warnings[**P, T](function: Callable[P, T]) -> Callable[P, T]:
    """Run ``function`` with NumPy's warnings off, so division by zero and overflow give inf."""
    return np.errstate(all="ignore")(function)


def guard_formula[**P, T](method: Callable[P, T]) -> Callable[P, T]:
    """Decorate a method that evaluates a formula of a proper distribution.

    The wrapper raises ValueError if ``self`` is improper, suppresses floating-point warnings, and
    converts scalar results to Python floats.
    """
    silent_method: Callable[P, Any] = suppress_float_warnings(method)

    @wraps(method)
    def call_method(*args: P.args, **kwargs: P.kwargs) -> Any:
        self: Any = args[0]
        self._require_proper()
        result = silent_method(*args, **kwargs)
        if type(result) is tuple:
            return tuple(map(_unwrap_scalar, result))
        return _unwrap_scalar(result)

    return call_method


def match_labels[F: Callable[..., Any]](*names: str) -> Callable[[F], F]:
    """Decorate a method that pairs its arguments elementwise; see the `labels` module.

    The arguments called ``names``, and any that is a `Record` (``self`` too), must have the same
    labels, or the wrapper raises ValueError. If the result is a `Record`, it gets those labels.
    """

    def decorate_method(method: F) -> Any:
        parameter_names = tuple(inspect.signature(method).parameters)
        are_unlabelled = _are_unlabelled if names else _are_records_unlabelled  # the fast path

        @wraps(method)
        def call_method(*args: Any, **kwargs: Any) -> Any:
            if not kwargs and are_unlabelled(args):
                return method(*args)
            arguments = dict(zip(parameter_names, args, strict=False), **kwargs)
            paired_arguments = {
                name: value
                for name, value in arguments.items()
                if name in names or isinstance(value, Record)
            }
            axis_labels = merge_labels(paired_arguments)
            result = method(*args, **kwargs)
            return result._copy_with_labels(axis_labels) if isinstance(result, Record) else result

        return call_method

    return decorate_method


def _are_unlabelled(values: Iterable[Any]) -> bool:
    """Return True if the types of ``values`` show that none has labels."""
    for value in values:
        if type(value) not in UNLABELLED_TYPES and (
            not isinstance(value, Record) or value._axis_labels
        ):
            return False
    return True


def _are_records_unlabelled(values: Iterable[Any]) -> bool:
    for value in values:  # noqa: SIM110 (a generator expression is slower)
        if isinstance(value, Record) and value._axis_labels:
            return False
    return True


def merge_labels(values: Mapping[str, Any]) -> AxisLabels:
    """Return the labels of named arguments and records. Raise ValueError if they differ."""
    labels_by_name = {}
    for name, value in values.items():
        if isinstance(value, Record):
            description = f"this {type(value).__name__}" if name == "self" else name
            labels_by_name[description] = value._axis_labels
        else:
            labels_by_name[name] = get_axis_labels(name, value)
    return merge_axis_labels(labels_by_name)


def _unwrap_scalar(value: Real) -> Real:
    return value if isinstance(value, np.ndarray) and value.ndim else float(value)


class Record:
    """An immutable set of named parameters, each a number, an array or another record.

    The parameters are the instance attributes whose names do not start with an underscore.
    """

    # The labels of the arguments that it was built from. Only a labelled instance stores its own.
    _axis_labels: AxisLabels = {}

    def _set_parameters(self, **parameters: object) -> None:
        """Replace the constructor's raw arguments with validated ``parameters``.

        Raise ValueError if the arguments' labels differ, or their shapes do not broadcast.
        """
        attributes = vars(self)
        if not _are_unlabelled(attributes.values()):
            self._set_labels(self._get_parameters())
        get_broadcast_shape(parameters)
        attributes.update(parameters)

    def _set_labels(self, arguments: Mapping[str, Any]) -> None:
        """Store the labels of a constructor's ``arguments``. Raise ValueError if they differ."""
        if axis_labels := merge_labels(arguments):
            vars(self)["_axis_labels"] = axis_labels

    def _require_matching_labels(self, name: str, value: object) -> None:
        merge_labels({"self": self, name: value})

    def _copy_with_labels(self, axis_labels: AxisLabels) -> Self:
        """Return this record and its nested records, labelled on those axes that each has."""
        if not axis_labels:
            return self
        shape = self.shape
        own_labels = {
            axis: labels
            for axis, labels in axis_labels.items()
            if -axis <= len(shape) and shape[axis] == len(labels)
        }
        attributes = {
            name: value._copy_with_labels(own_labels) if isinstance(value, Record) else value
            for name, value in vars(self).items()
        }
        if own_labels:
            attributes["_axis_labels"] = own_labels
        return self._create_unchecked(**attributes)

    @classmethod
    def _create_unchecked(cls, **parameters: object) -> Self:
        """Create an instance without validation, for improper priors and validated values."""
        self = object.__new__(cls)
        vars(self).update(parameters)
        return self

    @classmethod
    def _create_finite(cls, **parameters: Real) -> Self:
        """Create the result of an update, which may be improper but must not have overflowed."""
        self = object.__new__(cls)
        attributes = vars(self)
        for name, value in parameters.items():
            attributes[name] = validate_finite(name, value)
        return self

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape that the parameters broadcast to; ``()`` if all are single numbers."""
        return get_broadcast_shape(vars(self))

    def _validate_size(self, size: Size) -> tuple[int, ...]:
        """Return the shape of the draws for ``rvs(size)``.

        The parameters must broadcast to it, so that no two draws share a random number.
        """
        parameter_shape = self.shape
        if size is None:
            return parameter_shape
        draw_shape = tuple(size) if isinstance(size, tuple | list) else (size,)
        if not all(isinstance(length, int | np.integer) and length >= 0 for length in draw_shape):
            raise ValueError(f"size must be a whole number such as 10_000, but got {size!r}")
        trailing_axes = zip(reversed(parameter_shape), reversed(draw_shape), strict=False)
        axes_match = all(length in (1, requested) for length, requested in trailing_axes)
        if len(parameter_shape) > len(draw_shape) or not axes_match:
            raise ValueError(
                f"size {size} must end with the parameters' shape; "
                f"write size={draw_shape + parameter_shape}"
            )
        return draw_shape

    def _get_parameters(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and all(
            np.array_equal(value, getattr(other, name))
            for name, value in self._get_parameters().items()
        )

    def __hash__(self) -> int:
        return hash((type(self), *vars(self).values()))

    def __repr__(self) -> str:
        fields = (
            f"{name}={value:.9g}" if isinstance(value, float) else f"{name}={value!r}"
            for name, value in self._get_parameters().items()
        )
        return f"{type(self).__name__}({', '.join(fields)})"

    def _format_latex(self) -> str:
        raise NotImplementedError

    def _repr_latex_(self) -> str | None:
        return None if self.shape else rf"$\displaystyle {self._format_latex()}$"
