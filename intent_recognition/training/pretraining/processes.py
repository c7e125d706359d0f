"""Joining the other processes that torchrun started."""

import contextlib
import os
from collections.abc import Iterator

import torch
from torch import distributed

from intent_recognition.errors import ConfigError
from intent_recognition.training.device import DEVICE


@contextlib.contextmanager
def joined_processes() -> Iterator[tuple[int, int]]:
    """This process's rank, and how many there are."""
    if int(os.environ.get("WORLD_SIZE", "1")) == 1:
        yield 0, 1
        return
    if DEVICE.type == "cuda":
        torch.cuda.set_device(int(os.environ.get("LOCAL_RANK", "0")))
    try:
        distributed.init_process_group("nccl" if DEVICE.type == "cuda" else "gloo")
    except (ValueError, distributed.DistError) as error:
        raise ConfigError("WORLD_SIZE", str(error).splitlines()[0], "Start with torchrun, or unset it.") from error
    try:
        yield distributed.get_rank(), distributed.get_world_size()
    finally:
        distributed.destroy_process_group()


def all_agree(number: int) -> bool:
    """Whether every process gave the same number."""
    if not (distributed.is_available() and distributed.is_initialized()):
        return True
    extremes = torch.tensor([number, -number], device=DEVICE)
    distributed.all_reduce(extremes, distributed.ReduceOp.MAX)
    return extremes.tolist() == [number, -number]
