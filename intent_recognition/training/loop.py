"""The one training loop."""

import io
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn

from intent_recognition.storage import replacing_file
from intent_recognition.training.encoder import mixed_precision
from intent_recognition.training.progress import track

CHECKPOINT_EVERY_STEPS = 500
MAX_GRADIENT_NORM = 1.0
Schedule = Callable[[float], float]


def warm_up_then_linear(warm_up_share: float) -> Schedule:
    """The share of the peak learning rate at each point of a run, from 0 to 1."""
    return lambda progress: min(progress / warm_up_share, (1 - progress) / (1 - warm_up_share))


def optimise(
    model: nn.Module,
    optimiser: torch.optim.Optimizer,
    loss_at: Callable[[int], Tensor],
    *,
    steps: int,
    schedule: Schedule,
    seed: int,
    description: str,
    checkpoint: Path | None = None,
) -> list[float]:
    """Run `steps` updates and return their losses.

    Randomness depends only on the seed and the step, so a run resumed from `checkpoint` equals an unbroken one.
    """
    peaks = [group["lr"] for group in optimiser.param_groups]
    losses: list[float] = []
    if checkpoint and checkpoint.exists():
        saved = torch.load(checkpoint, map_location="cpu", weights_only=True)
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        losses = saved["losses"]

    for step in track(range(len(losses), steps), description):
        torch.manual_seed(seed * steps + step)
        for group, peak in zip(optimiser.param_groups, peaks, strict=True):
            group["lr"] = peak * schedule((step + 0.5) / steps)
        with mixed_precision():
            loss = loss_at(step)
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), MAX_GRADIENT_NORM)
        optimiser.step()
        model.zero_grad()
        losses.append(loss.item())
        if checkpoint and len(losses) % CHECKPOINT_EVERY_STEPS == 0:
            content = io.BytesIO()  # torch reports a full disk as an obscure RuntimeError.
            torch.save({"model": model.state_dict(), "optimiser": optimiser.state_dict(), "losses": losses}, content)
            with replacing_file(checkpoint) as file:
                file.write(content.getbuffer())
    return losses
