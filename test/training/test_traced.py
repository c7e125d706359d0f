"""Encoders outside BERT's family are exported by a trace."""

import numpy as np
import pytest
import torch
import transformers

from intent_recognition.runtime import open_session
from intent_recognition.training import graph as graphs
from intent_recognition.training.encoder import ATTENTION
from intent_recognition.training.pretraining.model import LightweightConfig, LightweightModel

# Matrices this large are past the size up to which the exporter folds any constant.
SHAPE = {
    "vocab_size": 300,
    "hidden_size": 128,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "intermediate_size": 256,
    "initializer_range": 0.08,
}
MODELS = {
    "mpnet": lambda: transformers.MPNetModel(
        transformers.MPNetConfig(attn_implementation=ATTENTION, **SHAPE), add_pooling_layer=False
    ),
    "lightweight": lambda: LightweightModel(LightweightConfig(**SHAPE)),
}


@pytest.mark.parametrize("name", MODELS)
def test_a_trace_agrees_with_torch_at_any_length(name, repo):
    torch.manual_seed(0)
    model = MODELS[name]().eval()
    sizes = {}
    for quantise, tolerance in ((False, 1e-4), (True, 0.06)):
        graph = graphs.Graph(quantise)
        content = graph.serialise({graphs.add_encoder(graph, model, 256): [1, "tokens", SHAPE["hidden_size"]]})
        session = open_session(content, name)
        for length in (2, 9, 200):
            ids = torch.randint(5, SHAPE["vocab_size"], (1, length))
            expected = model(input_ids=ids).last_hidden_state.detach().numpy()
            (actual,) = session.run(None, {"input_ids": ids.numpy()})
            assert np.linalg.norm(actual - expected) < tolerance * np.linalg.norm(expected)
        assert str(repo).encode() not in content
        sizes[quantise] = len(content)

    matrices = [module.weight for module in model.modules() if isinstance(module, torch.nn.Linear)]
    weights = sum(matrix.numel() for matrix in [*matrices, model.get_input_embeddings().weight])
    assert sizes[False] - sizes[True] > 2.9 * weights  # Each went from four bytes to one.
