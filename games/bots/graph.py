"""Build a block of the networks as an ONNX graph, with its matrix products in 8-bit integers.

They take about a third of the time of floats, so the search can try more determinizations. A batch
is quantised as a whole, so each row's answer varies a little with the others.
"""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or else it reports to its makers, from its import on
import onnxruntime

from .architecture import Blocks
from .fast.features import ONE
from .fast.jit import Floats
from .weights import quantised

onnxruntime.disable_telemetry_events()  # older builds for Windows heed only this

Program = Callable[[Sequence[NDArray[Any]]], Floats]

_RUNTIME = "com.microsoft"  # the domain of its own operators
_OPSETS = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
_ZERO = 128  # weights are unsigned, as sums of signed ones overflow on some x86 processors


@dataclass(frozen=True)
class Value:
    """A value stands in for an array, and adds to the graph whatever is done with it."""

    graph: "Graph"
    name: str
    is_features: bool = False

    def __add__(self, other: "Value") -> "Value":
        return self.graph.apply("Add", self, other)

    def __mul__(self, other: "Value") -> "Value":
        return self.graph.apply("Mul", self, other)

    def sum(self, axis: int) -> "Value":
        return self.graph.apply("ReduceSum", self, np.array([axis]), keepdims=0)


class Graph(Blocks[Value]):
    def __init__(self, weights: dict[str, Floats]) -> None:
        self.weights = weights
        self._inputs: list[ValueInfoProto] = []
        self._constants: list[TensorProto] = []
        self._nodes: list[NodeProto] = []

    def linear(self, layer: str, inputs: Value) -> Value:
        weight, bias = self.weights[f"{layer}.weight"], self.weights[f"{layer}.bias"]
        levels, steps = quantised(weight)
        matrix, zero = (levels.astype(int) + _ZERO).astype(np.uint8), np.uint8(_ZERO)
        if inputs.is_features:
            operands = inputs, matrix, np.float32(1 / ONE), steps, np.uint8(0), zero, bias
            return self.apply("MatMulIntegerToFloat", *operands, domain=_RUNTIME)
        return self.apply(
            "DynamicQuantizeMatMul", inputs, matrix, steps, zero, bias, domain=_RUNTIME
        )

    def relu(self, inputs: Value) -> Value:
        return self.apply("Relu", inputs)

    def take(self, inputs: Value, rows: Value) -> Value:
        return self.apply("Gather", inputs, rows)

    def input(self, example: NDArray[Any]) -> Value:
        """Add an input that is typed and shaped like this array, but has any number of rows."""
        name, kind = f"input{len(self._inputs)}", helper.np_dtype_to_tensor_dtype(example.dtype)
        self._inputs.append(helper.make_tensor_value_info(name, kind, (None, *example.shape[1:])))
        return Value(self, name, is_features=example.dtype == np.uint8)

    def apply(self, operator: str, *operands: Any, **attributes: Any) -> Value:
        names = [
            each.name if isinstance(each, Value) else self._constant(each) for each in operands
        ]
        result = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [result], **attributes))
        return Value(self, result)

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name

    def compile(self, result: Value) -> Program:
        output = helper.make_tensor_value_info(result.name, TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, "block", self._inputs, [output], self._constants)
        model = helper.make_model(graph, ir_version=8, opset_imports=_OPSETS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # each process has a core of its own
        options.enable_mem_pattern = False  # it would keep a plan for every size of batch
        options.enable_cpu_mem_arena = False  # it would keep the largest batch in memory for good
        session = onnxruntime.InferenceSession(model.SerializeToString(), options)
        names = [each.name for each in self._inputs]
        return lambda inputs: session.run([output.name], dict(zip(names, inputs, strict=True)))[0]
