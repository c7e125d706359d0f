"""The one training loop."""

import io
import math
import pickle
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, distributed, nn

from intent_recognition.errors import StorageError
from intent_recognition.storage import replacing_file
from intent_recognition.training.device import mixed_precision
from intent_recognition.training.progress import track

CHECKPOINT_EVERY_STEPS = 500
MAX_GRADIENT_NORM = 1.0
Schedule = Callable[[float], float]


def warm_up_then_linear(warm_up_share: float) -> Schedule:
    """The share of the peak learning rate at each point of a run, from 0 to 1."""
    return lambda progress: min(progress / warm_up_share, (1 - progress) / (1 - warm_up_share))


def warm_up_then_cosine(warm_up_share: float) -> Schedule:
    def share(progress: float) -> float:
        if progress < warm_up_share:
            return progress / warm_up_share
        return (1 + math.cos(math.pi * (progress - warm_up_share) / (1 - warm_up_share))) / 2

    return share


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
    checkpoint_every: int = CHECKPOINT_EVERY_STEPS,
    branch: tuple[int, Path] | None = None,
) -> list[float]:
    """Run `steps` updates and return their losses.

    Randomness depends only on the seed and the step, so a run resumed from `checkpoint` equals an unbroken one.
    `branch` is a number of steps and a file that keeps the state there, for runs that differ only afterwards.
    In a process group, gradients are averaged and the first process writes the checkpoints.
    """
    peaks = [group["lr"] for group in optimiser.param_groups]
    in_group = distributed.is_available() and distributed.is_initialized()
    leads = not in_group or distributed.get_rank() == 0
    branch_step, branch_file = branch or (None, None)
    saved = next((file for file in (checkpoint, branch_file) if file and file.exists()), None)
    losses = _restore(saved, model, optimiser) if saved else []

    remaining = range(len(losses), steps)
    for step in track(remaining, description) if leads else remaining:
        torch.manual_seed(seed * steps + step)
        for group, peak in zip(optimiser.param_groups, peaks, strict=True):
            group["lr"] = peak * schedule((step + 0.5) / steps)
        with mixed_precision():
            loss = loss_at(step)
        loss.backward()
        if in_group:
            _average_gradients(model)
        nn.utils.clip_grad_norm_(model.parameters(), MAX_GRADIENT_NORM)
        optimiser.step()
        model.zero_grad()
        losses.append(loss.item())
        if leads and branch_file and len(losses) == branch_step:
            _save(branch_file, model, optimiser, losses)
        if leads and checkpoint and len(losses) % checkpoint_every == 0:
            _save(checkpoint, model, optimiser, losses)
    return losses


def _average_gradients(model: nn.Module) -> None:
    """In one fixed order. DistributedDataParallel regroups after its first step, which would spoil an exact resume."""
    gradients = [parameter.grad for parameter in model.parameters() if parameter.grad is not None]
    joined = torch.cat([gradient.flatten() for gradient in gradients]) / distributed.get_world_size()
    distributed.all_reduce(joined)
    for gradient, mean in zip(gradients, joined.split([gradient.numel() for gradient in gradients]), strict=True):
        gradient.copy_(mean.view_as(gradient))


def _save(checkpoint: Path, model: nn.Module, optimiser: torch.optim.Optimizer, losses: list[float]) -> None:
    content = io.BytesIO()  # torch reports a full disk as an obscure RuntimeError.
    torch.save({"model": model.state_dict(), "optimiser": optimiser.state_dict(), "losses": losses}, content)
    with replacing_file(checkpoint) as file:
        file.write(content.getbuffer())


def _restore(checkpoint: Path, model: nn.Module, optimiser: torch.optim.Optimizer) -> list[float]:
    try:
        saved = torch.load(checkpoint, map_location="cpu", weights_only=True)
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        return saved["losses"]
    except (OSError, EOFError, LookupError, RuntimeError, ValueError, pickle.UnpicklingError) as error:
        raise StorageError(checkpoint, "is damaged or unreadable", "Delete it to train without it.") from error
