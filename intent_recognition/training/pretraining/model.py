"""The encoder of Pressel et al., section 3. Importing this registers it with the Auto classes of transformers."""

from typing import Any

import torch
import transformers
from torch import Tensor, nn
from transformers.modeling_outputs import BaseModelOutput


class LightweightConfig(transformers.PreTrainedConfig):
    model_type = "lightweight-transformer"

    vocab_size: int = 30_000
    hidden_size: int = 512
    num_hidden_layers: int = 8
    num_attention_heads: int = 8
    intermediate_size: int = 2048
    max_relative_distance: int = 16
    dropout: float = 0.1
    initializer_range: float = 0.02


class RelativeAttention(nn.Module):
    """Shaw et al. (2018): each clipped offset adds a learned vector to the key and to the value, in every head."""

    def __init__(self, config: LightweightConfig) -> None:
        super().__init__()
        self.heads = config.num_attention_heads
        self.head_width = config.hidden_size // self.heads
        self.query_key_value = nn.Linear(config.hidden_size, 3 * config.hidden_size)
        self.offset_keys = nn.Embedding(2 * config.max_relative_distance + 1, self.head_width)
        self.offset_values = nn.Embedding(2 * config.max_relative_distance + 1, self.head_width)
        self.output = nn.Linear(config.hidden_size, config.hidden_size)

    def forward(self, states: Tensor, offsets: Tensor, padding: Tensor | None) -> Tensor:
        """`offsets` is [tokens, tokens], of rows in the offset tables. `padding` is [texts, 1, 1, tokens]."""
        parts = self.query_key_value(states).unflatten(-1, (3, self.heads, self.head_width))
        queries, keys, values = parts.permute(2, 0, 3, 1, 4)  # Each is [texts, heads, tokens, head width].
        queries = queries * self.head_width**-0.5
        # Working per offset, not per pair of tokens, avoids a [tokens, tokens, head width] table.
        by_offset = queries @ self.offset_keys.weight.T
        offsets = offsets.expand(*queries.shape[:2], -1, -1)
        scores = queries @ keys.transpose(2, 3) + by_offset.gather(3, offsets)
        if padding is not None:
            scores = scores.masked_fill(padding, -torch.inf)
        weights = scores.float().softmax(3)
        offset_weights = weights.new_zeros(by_offset.shape).scatter_add(3, offsets, weights)
        attended = weights.to(values.dtype) @ values + offset_weights.to(values.dtype) @ self.offset_values.weight
        return self.output(attended.transpose(1, 2).flatten(2))


class PreNormLayer(nn.Module):
    def __init__(self, config: LightweightConfig) -> None:
        super().__init__()
        self.attention_norm = nn.LayerNorm(config.hidden_size)
        self.attention = RelativeAttention(config)
        self.feed_forward_norm = nn.LayerNorm(config.hidden_size)
        self.expand = nn.Linear(config.hidden_size, config.intermediate_size)
        self.shrink = nn.Linear(config.intermediate_size, config.hidden_size)
        self.dropout = nn.Dropout(config.dropout)

    def forward(self, states: Tensor, offsets: Tensor, padding: Tensor | None) -> Tensor:
        states = states + self.dropout(self.attention(self.attention_norm(states), offsets, padding))
        return states + self.dropout(self.shrink(nn.functional.gelu(self.expand(self.feed_forward_norm(states)))))


class LightweightModel(transformers.PreTrainedModel):
    """It has no table of positions, so no limit on length. A truncated one keeps the final norm."""

    config_class = LightweightConfig
    base_model_prefix = "lightweight"
    _input_embed_layer = "words"

    def __init__(self, config: LightweightConfig) -> None:
        super().__init__(config)
        self.words = nn.Embedding(config.vocab_size, config.hidden_size)
        self.dropout = nn.Dropout(config.dropout)
        self.layers = nn.ModuleList(PreNormLayer(config) for _ in range(config.num_hidden_layers))
        self.final_norm = nn.LayerNorm(config.hidden_size)
        self.post_init()

    def forward(
        self, input_ids: Tensor, attention_mask: Tensor | None = None, output_hidden_states: bool = False, **_: Any
    ) -> BaseModelOutput:
        places = torch.arange(input_ids.shape[1], device=input_ids.device)
        reach = self.config.max_relative_distance
        offsets = (places - places[:, None]).clamp(-reach, reach) + reach
        padding = None if attention_mask is None else (attention_mask == 0)[:, None, None]
        states = [self.dropout(self.words(input_ids))]
        for layer in self.layers:
            states.append(layer(states[-1], offsets, padding))
        # Each depth is given as an encoder truncated there would give it.
        depths = tuple(map(self.final_norm, states)) if output_hidden_states else None
        return BaseModelOutput(last_hidden_state=self.final_norm(states[-1]), hidden_states=depths)


transformers.AutoConfig.register(LightweightConfig.model_type, LightweightConfig)
transformers.AutoModel.register(LightweightConfig, LightweightModel)
