"""Where torch computes, and in what precision."""

import torch

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# Emulated bfloat16 is slower than float32, so it is used only where the hardware has it.
HAS_BFLOAT16 = (
    torch.cuda.is_bf16_supported(including_emulation=False)
    if DEVICE.type == "cuda"
    else torch.cpu._is_avx512_bf16_supported()
)


def mixed_precision() -> torch.autocast:
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=HAS_BFLOAT16)
