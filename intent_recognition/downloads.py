"""Models that come from the Hugging Face hub on first use, each pinned to a revision."""

import sys
from pathlib import Path
from typing import NamedTuple

from intent_recognition.errors import ModelError


class HubModel(NamedTuple):
    repository: str
    revision: str
    files: tuple[str, ...]

    def folder(self) -> Path:
        """The cached copy, fetched first if need be. A complete copy causes no network traffic."""
        import huggingface_hub

        for name in self.files:
            path = huggingface_hub.try_to_load_from_cache(self.repository, name, revision=self.revision)
            if not isinstance(path, str):
                print(f"Downloading {self.repository}/{name}", file=sys.stderr, flush=True)
                try:
                    path = huggingface_hub.hf_hub_download(self.repository, name, revision=self.revision)
                except Exception as error:  # The hub's client lets its HTTP library's errors through.
                    remedy = "Run `intent-recognition download` once with a network, or name a model folder."
                    raise ModelError(
                        self.repository, f"can't be downloaded ({type(error).__name__})", remedy
                    ) from error
        return Path(str(path).removesuffix(name))


MOONSHINE = HubModel(
    "onnx-community/moonshine-base-ONNX",
    "b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad",
    ("onnx/encoder_model_quantized.onnx", "onnx/decoder_model_merged_quantized.onnx", "tokenizer.json"),
)
_VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
PIPER_VOICE = HubModel("rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413", (_VOICE, f"{_VOICE}.json"))
