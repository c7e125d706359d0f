"""Narrow an encoder's feed-forward blocks, which take most of its time."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from intent_recognition.errors import ConfigError
from intent_recognition.training.encoder import Encoder, TokenIds

RIDGE = 1e-3


@torch.no_grad()
def narrow_feed_forward(encoder: Encoder, width: int, sample: Sequence[TokenIds]) -> None:
    """Keep the `width` units that move each block's output most, and let them stand in for the others."""
    config = encoder.model.config
    if config.model_type not in ("bert", "roberta", "xlm-roberta", "mpnet") or width > config.intermediate_size:
        cause = f"its feed-forward blocks can't be narrowed to {width}"
        raise ConfigError(config.name_or_path, cause, "Pass `--feed-forward 0` to keep them whole.")
    for layer in encoder.model.encoder.layer:
        expand, shrink = layer.intermediate.dense, layer.output.dense
        units = _inputs_of(shrink, encoder, sample)
        mean = units.mean(0)
        covariance = torch.cov(units.T)
        kept = (covariance.diag().sqrt() * shrink.weight.norm(dim=0)).topk(width).indices.sort().values
        # Least squares for the block's old output from the kept units alone.
        gram = covariance[kept][:, kept] + RIDGE * covariance.diag().mean() * torch.eye(width, device=units.device)
        weight = torch.linalg.solve(gram, covariance[kept] @ shrink.weight.T).T.contiguous()
        _set(shrink, weight, shrink.bias + shrink.weight @ mean - weight @ mean[kept])
        _set(expand, expand.weight[kept], expand.bias[kept])
    config.intermediate_size = width


def _inputs_of(linear: nn.Linear, encoder: Encoder, sample: Sequence[TokenIds]) -> Tensor:
    """What `linear` receives for every token of the sample, [tokens, units]."""
    seen: list[Tensor] = []
    with linear.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0].flatten(0, 1))):
        for length in sorted({len(ids) for ids in sample}):
            encoder([ids for ids in sample if len(ids) == length])
    return torch.cat(seen)


def _set(linear: nn.Linear, weight: Tensor, bias: Tensor) -> None:
    linear.weight, linear.bias = nn.Parameter(weight), nn.Parameter(bias)
    linear.out_features, linear.in_features = weight.shape
