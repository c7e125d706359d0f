"""A node's counts, rates, latency and current problem, for /diagnostics."""

import statistics
import time
from collections import Counter, deque

from diagnostic_msgs.msg import DiagnosticStatus, KeyValue

PROBLEM_LASTS_S = 5.0
LATENCIES_KEPT = 200


class Health:
    def __init__(self, name: str) -> None:
        self.facts: dict[str, str] = {}
        self._name = name
        self._counts = Counter({"dropped": 0})
        self._reported = (time.monotonic(), self._counts.copy())
        self._latencies_s: deque[float] = deque(maxlen=LATENCIES_KEPT)
        self._problem, self._problem_at = "", 0.0

    def count(self, what: str, number: int = 1) -> None:
        self._counts[what] += number

    def handled(self, what: str, began_at: float) -> None:
        """`began_at` is from `time.perf_counter`."""
        self._counts[what] += 1
        self._latencies_s.append(time.perf_counter() - began_at)

    def note_problem(self, problem: str) -> bool:
        """Returns whether it is news."""
        news = problem != self._current_problem()
        self._problem, self._problem_at = problem, time.monotonic()
        return news

    def _current_problem(self) -> str:
        return self._problem if time.monotonic() - self._problem_at < PROBLEM_LASTS_S else ""

    def status(self) -> DiagnosticStatus:
        (then, before), now, counts = self._reported, time.monotonic(), self._counts.copy()
        self._reported = (now, counts)
        values = dict(self.facts)
        for what, total in counts.items():
            values |= {what: str(total), f"{what}_per_s": f"{(total - before[what]) / (now - then):.1f}"}
        if latencies_s := self._latencies_s.copy():
            values["latency_median_ms"] = f"{1000 * statistics.median(latencies_s):.2f}"
            values["latency_max_ms"] = f"{1000 * max(latencies_s):.2f}"

        level, message = DiagnosticStatus.OK, "ok"
        if problem := self._current_problem():
            level, message = DiagnosticStatus.ERROR, problem
        elif counts["dropped"] > before["dropped"]:
            level, message = DiagnosticStatus.WARN, "dropping input"
        pairs = [KeyValue(key=key, value=value) for key, value in values.items()]
        return DiagnosticStatus(level=level, name=self._name, message=message, hardware_id="none", values=pairs)
