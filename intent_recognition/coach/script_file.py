"""Reading a script, and refusing one that could strand a conversation."""

from collections.abc import Callable, Collection, Iterable
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

import msgspec

from intent_recognition.coach.script import (
    PLACEHOLDER,
    PLACEHOLDERS,
    TOPIC_EVENTS,
    TOPIC_PLACEHOLDERS,
    Script,
    Step,
    Topic,
    lacks,
    variants,
)
from intent_recognition.errors import ConfigError
from intent_recognition.resources import CONFIG, find_config
from intent_recognition.yaml_file import YamlFile

ENTRIES = ("start", "returning", "each_line")


def load_script(name_or_file: str | Path, intents: Collection[str] | None = None) -> Script:
    """`intents` are the labels of the model that the script will run with, where that is known."""
    file = YamlFile(find_config("scripts", name_or_file))
    outline = file.convert(dict[str, Any])
    topics_file, topic_keys = _topics_source(file, outline.get("topics"))
    # Parts are converted one by one, so that an error names its own step or topic.
    topics = _parts(topics_file, Topic, *topic_keys) if "topics" in outline else {}
    steps = _parts(file, Step, "steps") if "steps" in outline else {}
    file.content = outline | {"steps": {}, "topics": {}}
    script = msgspec.structs.replace(file.convert(Script), steps=steps, topics=topics)

    checker = _Checker(file, script)
    checker.check_names()
    script = checker.script = msgspec.structs.replace(script, steps={name: _inherit(steps, name) for name in steps})
    checker.check_steps()
    checker.check_paths()
    if intents is not None:
        places = {intent: (topics_file, (*topic_keys, intent)) for intent in topics}
        for name, step in steps.items():
            places |= {intent: (file, ("steps", name, "intents", intent)) for intent in step.intents}
        if unknown := [intent for intent in places if intent not in intents]:
            source, keys = places[unknown[0]]
            raise ConfigError(source.where(keys), lacks(unknown), "Train it with them, or take them out of the script.")
    return script


def _topics_source(file: YamlFile, topics: object) -> tuple[YamlFile, tuple[str, ...]]:
    """Topics are in the script, or in a file beside it or among the shipped scripts."""
    if not isinstance(topics, str):
        return file, ("topics",)
    for folder in (file.path.parent, CONFIG / "scripts"):
        if (folder / topics).is_file():
            return YamlFile(folder / topics), ()
    raise ConfigError(file.where(["topics"]), f"there is no file {topics}", "Give a path from the script's folder.")


def _parts(file: YamlFile, shape: Any, *keys: str) -> dict[str, Any]:
    return {name: file.convert(shape, *keys, name) for name in file.convert(dict[str, Any], *keys)}


def _inherit(steps: dict[str, Step], name: str) -> Step:
    step = steps[name]
    if step.like is None:
        return step
    model = steps[step.like]
    return msgspec.structs.replace(step, on=model.on | step.on, intents=model.intents | step.intents)


def _reachable(starts: Iterable[str], following: Callable[[str], Iterable[str]]) -> set[str]:
    found = set(starts)
    waiting = list(found)
    while waiting:
        new = set(following(waiting.pop())) - found
        found |= new
        waiting += new
    return found


class _Checker:
    def __init__(self, file: YamlFile, script: Script) -> None:
        self.file, self.script = file, script
        self.entries = {key: getattr(script, key) for key in ENTRIES if getattr(script, key) is not None}

    def refuse(self, step: str, keys: Iterable[str | int], cause: str, remedy: str) -> ConfigError:
        return ConfigError(self.file.where(["steps", step, *keys]), f"step `{step}` {cause}", remedy)

    def check_names(self) -> None:
        steps = self.script.steps
        for key, target in self.entries.items():
            if target not in steps:
                raise ConfigError(self.file.where([key]), f"there is no step `{target}`", "Add it under `steps`.")
        for name, step in steps.items():
            for keys, target in [*step.links(), *([(("like",), step.like)] if step.like is not None else [])]:
                if target not in steps:
                    raise self.refuse(name, keys, f"names the unknown step `{target}`", "Add it, or correct the name.")
            if step.like and steps[step.like].like:
                raise self.refuse(name, ["like"], "is like a step that has its own `like`", "Name that one's model.")
            if unknown := step.placeholders() - PLACEHOLDERS:
                remedy = f"Choose from: {', '.join(sorted(PLACEHOLDERS))}."
                raise self.refuse(name, [], f"uses the unknown placeholder {{{min(unknown)}}}", remedy)
        for key, lines in msgspec.structs.asdict(self.script.phrases).items():
            allowed = {"person", "name", "meaning"} if key == "define" else {"person"}
            if unknown := set(PLACEHOLDER.findall(" ".join(variants(lines)))) - allowed:
                raise ConfigError(self.file.where(["phrases", key]), f"can't use {{{min(unknown)}}}", "Remove it.")

    def check_steps(self) -> None:
        steps = self.script.steps
        for name, step in steps.items():
            ways_on = [step.ask is not None, step.next is not None, step.end].count(True)
            if ways_on != 1:
                cause = "has more than one way on" if ways_on else "is a dead end"
                raise self.refuse(name, [], cause, "Give it one of `ask`, `next` and `end: true`.")
            if step.end and step.say is None:
                raise self.refuse(name, [], "ends without a word", "Give it a `say`.")
            if step.ask and "otherwise" not in step.on:
                raise self.refuse(name, ["on"], "has no fallback", "Add `otherwise` under `on`.")
            if not step.ask and (step.on or step.intents):
                raise self.refuse(name, [], "has routes but asks nothing", "Add an `ask`.")
            for keys, target in step.links():
                if steps[target].do == "save" and keys != ("on", "yes"):
                    raise self.refuse(name, keys, "leads to a `save` without consent", "Reach it by `yes` alone.")
        for key, name in self.entries.items():
            if steps[name].do == "save" or (key == "each_line" and not steps[name].ask):
                raise self.refuse(name, [], f"can't be `{key}`", "Name a step that asks, and doesn't save.")

    def check_paths(self) -> None:
        steps = self.script.steps
        following = {name: {target for _, target in step.links()} for name, step in steps.items()}
        preceding: dict[str, list[str]] = {name: [] for name in steps}
        for name, targets in following.items():
            for target in targets:
                preceding[target].append(name)
        reachable = _reachable(self.entries.values(), following.__getitem__)
        can_end = _reachable((name for name, step in steps.items() if step.end), preceding.__getitem__)
        topicless = _reachable(self.entries.values(), self._following_without_topic)
        for name, step in steps.items():
            if name not in reachable:
                raise self.refuse(name, [], "is unreachable", "Lead to it from another step, or remove it.")
            if name not in can_end:
                raise self.refuse(
                    name, [], "is a dead end: no path from it ends", "Lead it to a step with `end: true`."
                )
            needs_topic = step.placeholders() & TOPIC_PLACEHOLDERS or step.do in ("keep", "note_exercise")
            if (needs_topic and name in topicless and step.do != "pick") or (
                step.do == "pick" and not self.script.topics
            ):
                remedy = (
                    "Reach it only after `recognised`, `close`, `guessed`, `named` or `do: pick`, and give `topics`."
                )
                raise self.refuse(name, [], "needs a topic, and can be reached without one", remedy)
        try:
            unasked = {n: [to for keys, to in s.links() if keys[0] in ("divert", "next")] for n, s in steps.items()}
            TopologicalSorter(unasked).prepare()
        except CycleError as error:
            raise self.refuse(error.args[1][0], [], "is in a loop that never asks", "Break the loop.") from None

    def _following_without_topic(self, name: str) -> Iterable[str]:
        step = self.script.steps[name]
        for keys, target in step.links():
            sets_topic = keys[-1] in (TOPIC_EVENTS if keys[0] == "on" else self.script.topics) and keys[0] != "next"
            if keys[0] == "divert" or not (sets_topic or step.do == "pick"):
                yield target
