"""An encoder as ONNX nodes, from `input_ids` [1, tokens] to `states` [1, tokens, width]."""

import logging
import warnings
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from intent_recognition.errors import ModelError

OPSET = 18
# With 7-bit weights, sums of two products fit 16 bits, which x86 CPUs without VNNI need.
WEIGHT_LIMIT = 63


class Graph:
    """Collects nodes and constants. Names count up, so that the same weights give the same bytes."""

    def __init__(self, quantise: bool) -> None:
        self.quantise = quantise
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def constant(self, value: Tensor | np.ndarray | list[int]) -> str:
        array = value.detach().cpu().numpy() if isinstance(value, Tensor) else np.asarray(value)
        self.constants.append(numpy_helper.from_array(np.ascontiguousarray(array), f"constant_{len(self.constants)}"))
        return self.constants[-1].name

    def node(self, kind: str, *inputs: str, name: str = "", **attributes: Any) -> str:
        name = name or f"node_{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def fused(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self.node(kind, *inputs, domain="com.microsoft", **attributes)

    def int8_columns(self, matrix: Tensor, limit: int = WEIGHT_LIMIT) -> tuple[Tensor, Tensor]:
        scales = matrix.abs().amax(0).clamp(min=1e-8) / limit
        return (matrix / scales).round().to(torch.int8), scales

    def dense(self, values: str, weight: Tensor, bias: Tensor, exact: bool = False) -> str:
        if exact or not self.quantise:
            return self.node("Add", self.node("MatMul", values, self.constant(weight.T)), self.constant(bias))
        matrix, scales = map(self.constant, self.int8_columns(weight.T))
        return self.fused("DynamicQuantizeMatMul", values, matrix, scales, "", self.constant(bias))

    def serialise(self, outputs: dict[str, list[int | str]]) -> bytes:
        graph = helper.make_graph(
            self.nodes,
            "intent",
            [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name, shape in outputs.items()],
            self.constants,
        )
        opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()


def add_encoder(graph: Graph, model: Any, window_tokens: int) -> str:
    """BERT's family is written out in fused operators, which serve faster than a trace. Any other is traced."""
    config = model.config
    absolute = getattr(config, "position_embedding_type", "absolute") == "absolute"
    if config.model_type == "bert" and config.hidden_act == "gelu" and absolute:
        return _add_bert(graph, model, window_tokens)
    return _add_traced(graph, model)


def _add_bert(graph: Graph, model: Any, window_tokens: int) -> str:
    def add_and_norm(left: str, right: str, norm: nn.LayerNorm) -> str:
        # Measured faster than the fused SkipLayerNormalization.
        total = graph.node("Add", left, right)
        scale, shift = graph.constant(norm.weight), graph.constant(norm.bias)
        return graph.node("LayerNormalization", total, scale, shift, epsilon=norm.eps)

    def dense(values: str, linear: nn.Linear) -> str:
        return graph.dense(values, linear.weight, linear.bias)

    embeddings = model.embeddings
    places = embeddings.position_embeddings.weight[:window_tokens] + embeddings.token_type_embeddings.weight[0]
    length = graph.node("Shape", "input_ids", start=1)
    places_used = graph.node("Slice", graph.constant(places), graph.constant([0]), length)
    states = add_and_norm(_add_lookup(graph, embeddings.word_embeddings.weight), places_used, embeddings.LayerNorm)
    for layer in model.encoder.layer:
        attended = _add_attention(graph, states, layer.attention.self, model.config.num_attention_heads)
        states = add_and_norm(dense(attended, layer.attention.output.dense), states, layer.attention.output.LayerNorm)
        expanded = graph.fused("Gelu", dense(states, layer.intermediate.dense))
        states = add_and_norm(dense(expanded, layer.output.dense), states, layer.output.LayerNorm)
    return states


def _add_lookup(graph: Graph, table: Tensor) -> str:
    if not graph.quantise:
        return graph.node("Gather", graph.constant(table), "input_ids")
    columns, scales = graph.int8_columns(table.T, limit=127)
    rows = graph.node("Cast", graph.node("Gather", graph.constant(columns.T), "input_ids"), to=TensorProto.FLOAT)
    return graph.node("Mul", rows, graph.node("Gather", graph.constant(scales[:, None]), "input_ids"))


def _add_attention(graph: Graph, states: str, attention: Any, heads: int) -> str:
    parts = (attention.query, attention.key, attention.value)
    weight = torch.cat([part.weight for part in parts]).T
    bias = graph.constant(torch.cat([part.bias for part in parts]))
    if not graph.quantise:
        return graph.fused("Attention", states, graph.constant(weight), bias, num_heads=heads)
    values, scale, zero = (f"{states}_{part}" for part in ("int8", "scale", "zero"))
    graph.nodes.append(helper.make_node("DynamicQuantizeLinear", [states], [values, scale, zero]))
    matrix, scales = map(graph.constant, graph.int8_columns(weight))
    return graph.fused("QAttention", values, matrix, bias, scale, scales, "", zero, num_heads=heads)


class _TokenStates(nn.Module):
    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: Tensor) -> Tensor:
        return self.model(input_ids=input_ids).last_hidden_state


def _trace(model: Any) -> onnx.GraphProto:
    for name in ("torch.onnx", "onnxscript", "onnx_ir"):
        logging.getLogger(name).setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about torch's own internals.
            program: Any = torch.onnx.export(
                _TokenStates(model).eval(),
                (torch.arange(5, 14, device=model.device)[None],),
                input_names=["input_ids"],
                output_names=["states"],
                dynamic_shapes=({1: "tokens"},),
                opset_version=OPSET,
                verbose=False,
            )
    except torch.onnx.OnnxExporterError as error:
        cause = f"torch can't export it to ONNX ({type(error.__cause__ or error).__name__})"
        raise ModelError(model.config.name_or_path, cause, "Use another encoder.") from error
    return program.model_proto.graph


def _add_traced(graph: Graph, model: Any) -> str:
    """The word table and the weight matrices are quantised as in BERT's graph. The other nodes are copied."""
    traced = _trace(model)
    constants = {constant.name: constant for constant in traced.initializer}

    def values(name: str) -> Tensor:
        return torch.tensor(numpy_helper.to_array(constants[name]))

    def is_matrix(name: str) -> bool:
        return graph.quantise and name in constants and len(constants[name].dims) == 2

    replaced = set()
    for node in traced.node:
        if node.op_type == "Gather" and is_matrix(node.input[0]) and node.input[1] == "input_ids":
            graph.node("Identity", _add_lookup(graph, values(node.input[0])), name=node.output[0])
            replaced.add(node.input[0])
        elif node.op_type == "MatMul" and is_matrix(node.input[1]):
            matrix, scales = map(graph.constant, graph.int8_columns(values(node.input[1])))
            graph.fused("DynamicQuantizeMatMul", node.input[0], matrix, scales, name=node.output[0])
            replaced.add(node.input[1])
        else:
            graph.nodes.append(node)
    unused = replaced - {name for node in graph.nodes for name in node.input}
    graph.constants += [constant for name, constant in constants.items() if name not in unused]
    entry: Any
    for entry in (*graph.nodes, *graph.constants):
        entry.ClearField("metadata_props")  # Stack traces, with this machine's paths.
    return "states"
