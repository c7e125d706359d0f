"""What every node shares: parameters, the lifecycle, worker threads and diagnostics."""

import threading
from collections.abc import Callable
from typing import Any, ClassVar

import msgspec
from diagnostic_msgs.msg import DiagnosticArray
from rcl_interfaces.msg import ParameterDescriptor, SetParametersResult
from rclpy.clock import Clock, ClockType
from rclpy.lifecycle import LifecycleNode, TransitionCallbackReturn
from rclpy.qos import DurabilityPolicy, QoSProfile

from intent_recognition.errors import ConfigError, IntentRecognitionError
from intent_recognition.nodes.health import Health
from intent_recognition.nodes.settings import KNOWN_NAMES, Settings
from intent_recognition.nodes.wire import encode

# Deep enough to hold what arrives while a model loads or is swapped.
TURN_QOS = QoSProfile(depth=2000)
AUDIO_DEPTH = 4000
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
THREAD_EXIT_S = 3.0


class StageNode(LifecycleNode):
    """Subscribe in `__init__`, so that input waits while `load` runs. Publishers appear in `load`, once ready."""

    live_settings: ClassVar[tuple[str, ...]] = ()

    def __init__(self, name: str, settings: type[Settings]) -> None:
        super().__init__(name)
        self.finished = threading.Event()
        self.failure: BaseException | None = None
        self.active = False
        self.health = Health(self.get_fully_qualified_name())
        self._loaded = False
        self._threads: list[threading.Thread] = []
        self.settings: Any = self._declare(settings)
        self.add_on_set_parameters_callback(self._on_set_parameters)
        self._diagnostics = self.create_publisher(DiagnosticArray, "/diagnostics", 10)
        self.every(1.0, self._publish_diagnostics)

    def load(self) -> None:
        """Open models and devices."""

    def apply(self, values: dict[str, Any]) -> None:
        """Take new values of live settings, or raise and keep the old ones."""

    def unload(self, crashed: bool) -> None:
        """Finish what must be finished before the process ends."""

    def start(self) -> None:
        if self.settings.autostart:
            self.trigger_configure()
            if self.failure:
                raise self.failure
            self.trigger_activate()

    def close(self) -> None:
        crashed = self.failure is not None or not self.finished.is_set()
        self.finished.set()
        for thread in self._threads:
            thread.join(THREAD_EXIT_S)
        if self._loaded:
            self.unload(crashed)
        self.destroy_node()

    def now_ns(self) -> int:
        return self.get_clock().now().nanoseconds

    def every(self, period_s: float, callback: Callable[[], None]) -> Any:
        """A timer on the steady clock, which goes on when simulated time doesn't."""
        return self.create_timer(period_s, callback, clock=Clock(clock_type=ClockType.STEADY_TIME))

    def listen(self, kind: Any, topic: str, handle: Callable[[Any], object], qos: QoSProfile = TURN_QOS) -> Any:
        """Subscribe. An inactive node ignores its input, and a bad message is reported and dropped."""

        def callback(message: Any) -> None:
            try:
                if self.active:
                    handle(message)
            except IntentRecognitionError as error:
                self.report(error)
                self.health.count("dropped")

        return self.create_subscription(kind, topic, callback, qos)

    def in_background(self, work: Callable[[], None]) -> None:
        """Run `work` in a thread until `finished` is set. If it fails, the node does."""

        def guarded() -> None:
            try:
                work()
            except BaseException as error:
                self.fail(error)

        self._threads.append(threading.Thread(target=guarded, daemon=True))
        self._threads[-1].start()

    def have_publishers(self, topics: str) -> bool:
        return all(self.count_publishers(self.resolve_topic_name(topic)) for topic in topics.split())

    def report(self, error: IntentRecognitionError) -> None:
        """Log a problem once, however often it recurs. Errors never quote what a person said."""
        if self.health.note_problem(str(error)):
            self.get_logger().error(str(error))

    def fail(self, error: BaseException) -> None:
        self.failure = error
        self.finished.set()

    def on_configure(self, state: Any) -> TransitionCallbackReturn:
        try:
            if not self._loaded:
                self.load()
                self._loaded = True
        except Exception as error:  # rclpy would swallow it.
            self.fail(error)
            return TransitionCallbackReturn.FAILURE
        return TransitionCallbackReturn.SUCCESS

    def on_activate(self, state: Any) -> TransitionCallbackReturn:
        self.active = True
        return TransitionCallbackReturn.SUCCESS

    def on_deactivate(self, state: Any) -> TransitionCallbackReturn:
        self.active = False
        return TransitionCallbackReturn.SUCCESS

    def on_shutdown(self, state: Any) -> TransitionCallbackReturn:
        self.active = False
        self.finished.set()
        return TransitionCallbackReturn.SUCCESS

    def _declare(self, settings: type[Settings]) -> Settings:
        # rclpy silently ignores parameters that nobody declares, and has no public list of them.
        given = {name for name in self._parameter_overrides if not name.startswith("qos_overrides.")}
        if unknown := given - KNOWN_NAMES - {"use_sim_time", "start_type_description_service"}:
            remedy = f"This node has: {', '.join(settings.__struct_fields__)}."
            raise ConfigError(f"parameter `{min(unknown)}`", "is unknown", remedy)
        values = {}
        for field in msgspec.structs.fields(settings):
            descriptor = ParameterDescriptor(
                description=field.type.__metadata__[0].description,
                dynamic_typing=True,  # So that `pause_s: 1` is a number and `audio_device: 2` is a name.
                read_only=field.name not in self.live_settings,
            )
            values[field.name] = self.declare_parameter(field.name, field.default, descriptor).value
        return _with_values(settings(), values)

    def _on_set_parameters(self, parameters: list[Any]) -> SetParametersResult:
        values = {parameter.name: parameter.value for parameter in parameters if parameter.name in self.live_settings}
        try:
            settings = _with_values(self.settings, values)
            if values and self._loaded:
                self.apply({name: getattr(settings, name) for name in values})
        except IntentRecognitionError as error:
            self.get_logger().warning(f"refused: {error}")
            return SetParametersResult(successful=False, reason=str(error))
        self.settings = settings
        return SetParametersResult(successful=True)

    def _publish_diagnostics(self) -> None:
        self._diagnostics.publish(DiagnosticArray(header=encode.header(self.now_ns()), status=[self.health.status()]))


def _with_values(settings: Settings, values: dict[str, Any]) -> Settings:
    checked = {}
    for field in msgspec.structs.fields(settings):
        if field.name in values:
            value = values[field.name]
            value = str(value) if isinstance(field.default, str) and type(value) is int else value
            try:
                checked[field.name] = msgspec.convert(value, field.type)
            except msgspec.ValidationError as error:
                raise ConfigError(f"parameter `{field.name}`", error, field.type.__metadata__[0].description) from error
    return msgspec.structs.replace(settings, **checked)
