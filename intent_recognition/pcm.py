"""Samples between -1 and 1 as 16-bit PCM."""

import numpy as np

FULL_SCALE = 32_768


def to_pcm(samples: np.ndarray) -> bytes:
    return np.clip(np.rint(np.nan_to_num(samples) * FULL_SCALE), -FULL_SCALE, FULL_SCALE - 1).astype("<i2").tobytes()
