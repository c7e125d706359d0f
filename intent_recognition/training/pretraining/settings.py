"""What a pre-training run is. The defaults are the paper's, wherever it gives one."""

import msgspec

from intent_recognition.errors import ConfigError

WARM_UP_STEPS = 10_000
GENERAL_SHARE = 0.4
TOKEN_MASKING_SHARE = 0.8


class PretrainSettings(msgspec.Struct, frozen=True):
    """docs/pretraining.md describes each one."""

    steps: int = 1_000_000
    general_share: float | None = None
    masked_turns: bool = True
    layers: int = 8
    heads: int = 8
    width: int = 512
    vocabulary: int = 30_000
    vocabulary_turns: int = 2_000_000
    max_tokens: int = 256
    batch_tokens: int = 16_384
    learning_rate: float = 4e-4
    warm_up_steps: int | None = None
    dropout: float = 0.1
    seed: int = 0

    def completed(self, has_general: bool, has_conversations: bool, processes: int) -> "PretrainSettings":
        """The settings with every default worked out, if they fit each other and the corpus."""
        share, warm_up = self.general_share, self.warm_up_steps
        if share is None:
            share = GENERAL_SHARE if has_general and has_conversations else float(has_general)
        if warm_up is None:
            warm_up = min(WARM_UP_STEPS, self.steps // 10)
        if share > 0 and not has_general:
            raise ConfigError("--general-share", "the corpus has no general text", "Add .txt files, or pass 0.")
        if share < 1 and not has_conversations:
            raise ConfigError("--general-share", "the corpus has no conversations", "Add .jsonl files, or pass 1.")
        if self.width % self.heads:
            raise ConfigError("--width", f"{self.width} can't be split among {self.heads} heads", "Change either.")
        if warm_up and warm_up >= self.steps:
            raise ConfigError("--warm-up-steps", "leaves no steps for the decay", "Make it less than --steps.")
        if self.batch_tokens < (least := self.max_tokens * processes):
            cause = "is too small to give each process a text of --max-tokens"
            raise ConfigError("--batch-tokens", cause, f"Make it {least} or more.")
        return msgspec.structs.replace(self, general_share=share, warm_up_steps=warm_up)

    @property
    def first_conversation_step(self) -> int:
        return round(self.steps * (self.general_share or 0))

    @property
    def last_stage_step(self) -> int:
        """Where masked turns begin, if they are used. General text has no turns to mask."""
        return max(self.first_conversation_step, round(self.steps * TOKEN_MASKING_SHARE))
