"""Teaches Numba the operations of `lanes` as vector instructions.

Left to itself Numba widens to 64 bits and seldom vectorises loops this short. Each operation here
is exact IEEE arithmetic, so a game comes out the same on every processor.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from etherflyer.playtest.jit import lanes
from etherflyer.playtest.jit.lanes import LANES

VECTOR = ir.VectorType(ir.FloatType(), LANES)
INDEX = ir.IntType(32)


class LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


LANES_TYPE = LanesType()
register_model(LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, VECTOR))


def _declare(function: Any, typer: Callable[..., Any]) -> None:
    register: Any = type_callable(function)
    register(lambda context: typer)


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(INDEX, LANES), order))


def _as_vector(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if kind == LANES_TYPE:
        return value
    number = context.cast(builder, value, kind, types.float32)
    first = builder.insert_element(ir.Constant(VECTOR, ir.Undefined), number, INDEX(0))
    return _shuffle(builder, first, [0] * LANES)


def _elementwise(function: Any, emit: Callable[..., Any], *signatures: tuple[Any, ...]) -> None:
    """Define a function of lanes and plain numbers, where a number stands in every lane."""

    def result(*kinds: Any) -> Any:
        fits = any(all(map(isinstance, kinds, signature)) for signature in signatures)
        return LANES_TYPE if fits else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(values, signature.args, strict=True)
        return emit(builder, *(_as_vector(context, builder, *pair) for pair in pairs))

    typer = (lambda a: result(a)) if len(signatures[0]) == 1 else (lambda a, b: result(a, b))
    _declare(function, typer)
    for signature in signatures:
        lower_builtin(function, *signature)(lower)


def _intrinsic(name: str) -> Callable[[Any, Any], Any]:
    def emit(builder: Any, vector: Any) -> Any:
        kind = ir.FunctionType(VECTOR, [VECTOR])
        called = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{LANES}f32")
        return builder.call(called, [vector])

    return emit


def _choose(comparison: str) -> Callable[[Any, Any, Any], Any]:
    return lambda builder, a, b: builder.select(builder.fcmp_ordered(comparison, a, b), a, b)


for functions, emitter in (
    ((operator.add, operator.iadd), ir.IRBuilder.fadd),
    ((operator.sub, operator.isub), ir.IRBuilder.fsub),
    ((operator.mul, operator.imul), ir.IRBuilder.fmul),
    ((operator.truediv,), ir.IRBuilder.fdiv),
    ((lanes.larger,), _choose(">")),
    ((lanes.smaller,), _choose("<")),
):
    for binary in functions:
        mixed = (LanesType, types.Number), (types.Number, LanesType)
        _elementwise(binary, emitter, (LanesType, LanesType), *mixed)
_elementwise(abs, _intrinsic("fabs"), (LanesType,))
_elementwise(lanes.root, _intrinsic("sqrt"), (LanesType,))
_elementwise(lanes.every, lambda builder, vector: vector, (types.Number,))


def _load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    numbers = context.make_array(signature.args[0])(context, builder, values[0])
    start = builder.gep(numbers.data, [values[1]])
    return builder.load(builder.bitcast(start, VECTOR.as_pointer()), align=4, typ=VECTOR)


def _best_lane(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    best = values[0]
    for step in (8, 4, 2, 1):
        swapped = _shuffle(builder, best, [lane ^ step for lane in range(LANES)])
        best = _choose(">")(builder, best, swapped)
    bits = builder.bitcast(builder.fcmp_unordered("==", values[0], best), ir.IntType(LANES))
    return builder.zext(builder.cttz(bits, cgutils.false_bit), cgutils.intp_t)


def _any_positive(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    above = builder.fcmp_ordered(">", values[0], ir.Constant(VECTOR, None))
    return cgutils.is_not_null(builder, builder.bitcast(above, ir.IntType(LANES)))


def _without(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.insert_element(values[0], ir.FloatType()(float("-inf")), values[1])


_declare(lanes.load, lambda numbers, start: LANES_TYPE)
_declare(lanes.lane_value, lambda numbers, lane: types.float32)
_declare(lanes.best_lane, lambda numbers: types.intp)
_declare(lanes.any_positive, lambda numbers: types.boolean)
_declare(lanes.without, lambda numbers, lane: LANES_TYPE)
lower_builtin(lanes.load, types.Array, types.Integer)(_load)
lower_builtin(lanes.lane_value, LanesType, types.Integer)(
    lambda context, builder, signature, values: builder.extract_element(*values)
)
lower_builtin(lanes.best_lane, LanesType)(_best_lane)
lower_builtin(lanes.any_positive, LanesType)(_any_positive)
lower_builtin(lanes.without, LanesType, types.Integer)(_without)
