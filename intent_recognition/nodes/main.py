"""A node's process: privacy before ROS starts, one line for an error, and a quiet Ctrl-C."""

import importlib
import importlib.util
import os
import signal
import sys
import threading

from intent_recognition.errors import IntentRecognitionError

REFUSED = 2
NETWORK_FLAG = "--network"
SIGNAL_CHECK_S = 0.25


def is_humble() -> bool:
    return importlib.util.find_spec("rclpy.event_handler") is None


def keep_to_this_machine() -> None:
    """ROS offers every topic to the whole network by default, and these topics carry what people say."""
    for name in ("ROS_STATIC_PEERS", "ROS_DISCOVERY_SERVER"):
        os.environ.pop(name, None)
    if os.environ.get("ROS_AUTOMATIC_DISCOVERY_RANGE") != "OFF":
        os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
    if is_humble():  # Later releases warn about this variable.
        os.environ["ROS_LOCALHOST_ONLY"] = "1"


def _on_signals(handler: object) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handler)  # type: ignore[arg-type]


def run(name: str) -> int:
    _on_signals(lambda *_: os._exit(0))  # While loading there is nothing to save, and it may take minutes.
    sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    if NETWORK_FLAG not in sys.argv:
        keep_to_this_machine()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads spin.

    import rclpy
    from rclpy.executors import SingleThreadedExecutor
    from rclpy.signals import SignalHandlerOptions

    node_class = getattr(importlib.import_module(f"intent_recognition.nodes.{name}"), f"{name.title()}Node")
    try:
        rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    except RuntimeError as error:
        print(f"error: ROS arguments: {' '.join(str(error).split())}", file=sys.stderr)
        return REFUSED
    node = None
    try:
        node = node_class()
        node.start()
        stop: threading.Event = node.finished
        _on_signals(lambda *_: stop.set())
        executor = SingleThreadedExecutor()
        executor.add_node(node)
        while not stop.is_set():
            try:
                executor.spin_once(timeout_sec=SIGNAL_CHECK_S)
            except RuntimeError as error:  # rclpy lets a lifecycle manager's mistake end the node.
                if "Transition is not registered" not in str(error):
                    raise
                node.get_logger().error("refused a lifecycle transition; a manager needs `autostart: false`")
        if node.failure:
            raise node.failure
    except IntentRecognitionError as error:
        print(f"error: {error}", file=sys.stderr, flush=True)
        return REFUSED
    finally:
        _on_signals(signal.SIG_IGN)
        if node:
            node.close()
        rclpy.try_shutdown()
    return 0
