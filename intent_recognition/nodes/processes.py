"""Start installed nodes as processes, for the demo, tests and benchmarks, which may have no launch tools."""

import contextlib
import json
import signal
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ament_index_python.packages import get_package_prefix

from intent_recognition.resources import CONFIG, PACKAGE

EXIT_S = 10


@contextlib.contextmanager
def running(node: str, parameters: dict[str, Any], namespace: str = "", **options: Any) -> Iterator[subprocess.Popen]:
    """The node with coach.launch.py's parameter file and `parameters` over it. `options` go to Popen."""
    command = [str(Path(get_package_prefix(PACKAGE), "lib", PACKAGE, f"{node}_node"))]
    command += ["--ros-args", "--params-file", str(CONFIG / "coach.yaml"), "-r", f"__ns:=/{namespace}"]
    for name, value in parameters.items():
        command += ["-p", f"{name}:={json.dumps(value, default=str, ensure_ascii=False)}"]
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.send_signal(signal.SIGINT)
        try:
            process.wait(EXIT_S)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
            raise
