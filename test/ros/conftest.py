"""These tests start the installed nodes, and talk to them over real DDS on this machine only."""

import contextlib
import os
import subprocess
import threading
import time
import uuid

import pytest

WAIT_S = 40
FIRST_TO_SPEAK = {"coach": "response", "microphone": "audio"}


@pytest.fixture(scope="session")
def ros():
    rclpy = pytest.importorskip("rclpy", reason="ROS 2 is not sourced; `make test` sets it up")
    pytest.importorskip("intent_recognition.msg", reason="the package is not built; `make test` builds it")
    from rclpy.signals import SignalHandlerOptions

    from intent_recognition.nodes.main import keep_to_this_machine

    os.environ.setdefault("ROS_DOMAIN_ID", "67")
    keep_to_this_machine()
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    yield rclpy
    rclpy.shutdown()


class Graph:
    """A namespace of its own, with a node that watches it."""

    def __init__(self, rclpy, stack, folder):
        from rclpy.executors import SingleThreadedExecutor

        self.namespace = f"test_{uuid.uuid4().hex[:8]}"
        self.node = rclpy.create_node("observer", namespace=self.namespace)
        self._acknowledged, self._processes = set(), {}
        self.node.create_timer(0.1, self._acknowledge)
        self.folder, self._stack, self._clients = folder, stack, {}
        executor, done = SingleThreadedExecutor(), threading.Event()
        executor.add_node(self.node)

        def spin():
            while not done.is_set():
                executor.spin_once(timeout_sec=0.1)

        thread = threading.Thread(target=spin)
        thread.start()
        stack.callback(self.node.destroy_node)
        stack.callback(thread.join)
        stack.callback(done.set)

    def _acknowledge(self):
        """Discovery can take 3 s, and ends later on one side. A node that waits for this topic is sure to be heard."""
        from std_msgs.msg import Empty

        for name, topic in FIRST_TO_SPEAK.items():
            if name not in self._acknowledged and self.node.count_publishers(self.node.resolve_topic_name(topic)):
                self._acknowledged.add(name)
                self.node.create_publisher(Empty, f"{name}_observed", 1)

    def start(self, name, env=None, **parameters):
        """Start a node. `output(name)` gives what it has printed."""
        from intent_recognition.nodes.processes import running

        if name in FIRST_TO_SPEAK:
            parameters["wait_for_topics"] = f"{name}_observed {parameters.get('wait_for_topics', '')}"
        log = self._stack.enter_context((self.folder / f"{name}.out").open("a"))
        environment = os.environ | {"ROS_LOG_DIR": str(self.folder / "ros_log")} | (env or {})
        options = {"stdout": log, "stderr": subprocess.STDOUT, "env": environment, "cwd": self.folder}
        self._processes[name] = self._stack.enter_context(running(name, parameters, self.namespace, **options))
        return self._processes[name]

    def output(self, name):
        return (self.folder / f"{name}.out").read_text()

    def wait(self, condition, timeout_s=WAIT_S):
        deadline = time.monotonic() + timeout_s
        while not (value := condition()):
            outputs = {path.name: path.read_text() for path in self.folder.glob("*.out")}
            assert time.monotonic() < deadline, f"timed out; the nodes printed {outputs}"
            time.sleep(0.02)
        return value

    def ready(self, *topics):
        """Wait until these topics have publishers, which is when their nodes have loaded."""
        self.wait(lambda: all(self.node.count_publishers(self.node.resolve_topic_name(topic)) for topic in topics))
        time.sleep(0.3)

    def collect(self, kind, topic):
        """A list that grows with the topic's messages."""
        received = []
        self.node.create_subscription(kind, topic, received.append, 5000)
        return received

    def publisher(self, kind, topic, qos=5000):
        """A publisher that someone is listening to, once every running node has been discovered."""
        alive = {(name, f"/{self.namespace}") for name, process in self._processes.items() if process.poll() is None}
        self.wait(lambda: alive <= set(self.node.get_node_names_and_namespaces()))
        publisher = self.node.create_publisher(kind, topic, qos)
        self.wait(publisher.get_subscription_count)
        time.sleep(0.5)
        return publisher

    def call(self, kind, service, **fields):
        if service not in self._clients:
            self._clients[service] = self.node.create_client(kind, service)
            self.wait(self._clients[service].service_is_ready)
            time.sleep(0.2)
        future = self._clients[service].call_async(kind.Request(**fields))
        self.wait(future.done)
        return future.result()

    def set_parameter(self, node, name, value):
        from rcl_interfaces.srv import SetParameters
        from rclpy.parameter import Parameter

        parameters = [Parameter(name, value=value).to_parameter_msg()]
        return self.call(SetParameters, f"{node}/set_parameters", parameters=parameters).results[0]


@pytest.fixture
def graph(ros, tmp_path):
    with contextlib.ExitStack() as stack:
        yield Graph(ros, stack, tmp_path)
