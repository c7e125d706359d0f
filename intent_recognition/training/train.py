"""Examples in, bundle out: fit, export, check, calibrate."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from intent_recognition.datasets.example import Dataset, checksum
from intent_recognition.errors import ModelError
from intent_recognition.events import OUT_OF_SCOPE
from intent_recognition.intent import IntentClassifier
from intent_recognition.intent.bundle import BUNDLE_FILES, MANIFEST, Bundle, Probe
from intent_recognition.intent.entities import value_key
from intent_recognition.storage import check_replaceable, replacing_folder
from intent_recognition.training.augment import Augmenter
from intent_recognition.training.background import background_for
from intent_recognition.training.calibration import calibrate
from intent_recognition.training.config import ModelConfig, load_config
from intent_recognition.training.export import export_checked
from intent_recognition.training.fitting import Lessons, fit
from intent_recognition.training.task import UNLABELLED, Task, hold_out

# Not the author's examples, which may be private.
PROBE_TEXTS = ("could you help me with this", "Yesterday we walked to the old harbour, and it rained all afternoon.")


def build_bundle(
    dataset: Dataset,
    config: ModelConfig,
    seed: int = 0,
    *,
    name: str = "custom",
    unlabelled: Sequence[str] = (),
    head_answers: Mapping[str, Mapping[str, str]] | None = None,
) -> Bundle:
    """Calibration needs unseen examples, so a first model leaves some out. With `refit`, a second learns from all."""
    examples = dataset.examples
    task = Task.of(examples, head_answers or {})
    warnings = list(task.warnings)
    background = background_for(examples) if config.background else []
    kept, held_out = hold_out(examples, config.held_out_share, seed)
    kept_background, held_background = hold_out(background, config.held_out_share, seed)
    has_unseen = any(example.intent not in (OUT_OF_SCOPE, UNLABELLED) for example in held_out)
    if not has_unseen:  # Too few to spare any: damaged copies stand in.
        held_out += map(Augmenter(examples, {}, 0.3, random.Random(seed)), examples)

    parity_texts = [*PROBE_TEXTS, *(example.text for example in held_out)]

    lessons = Lessons(kept, kept_background, unlabelled, dataset.entity_values)
    networks = [fit(config, task, lessons, seed, "Training")]
    if config.refit and has_unseen:
        lessons = msgspec.structs.replace(lessons, examples=examples, background=background)
        networks.append(fit(config, task, lessons, seed, "Training on every example"))
    try:
        exports = [export_checked(network, config, task, parity_texts) for network in networks]
    except ModelError:
        if not config.quantise:
            raise
        # Some large encoders don't survive int8, and the training should not be lost for that.
        config = msgspec.structs.replace(config, quantise=False)
        warnings.append("int8 changed this model's answers, so it was exported in float32")
        exports = [export_checked(network, config, task, parity_texts) for network in networks]
    calibration, heads, accuracy = calibrate(
        exports[0].classifier, task, held_out + held_background, config.out_of_scope_share
    )
    bundle, classifier, parity = exports[-1]

    provenance = {
        "config": name,
        "settings": msgspec.to_builtins(_without_local_paths(config)),
        "seed": seed,
        "examples": len(examples),
        "examples_sha256": checksum(examples),
        "held_out_accuracy": round(accuracy, 4) if has_unseen else None,
        "parity_distance": round(parity, 4),
        "warnings": warnings,
    }
    probes = tuple(
        Probe(text, tuple(classifier.read(text)[1][0].astype(float).round(2).tolist())) for text in PROBE_TEXTS
    )
    manifest = msgspec.structs.replace(
        bundle.manifest,
        calibration=calibration,
        heads=heads,
        synonyms=_by_key(dataset.synonyms) if task.entity_types else {},
        entity_values={type_: _by_key(dataset.entity_values.get(type_, {})) for type_ in task.entity_types},
        probes=probes,
        provenance=provenance,
    )
    return msgspec.structs.replace(bundle, manifest=manifest)


def _by_key(values: Mapping[str, str]) -> dict[str, str]:
    return {value_key(text): value for text, value in values.items()}


def _without_local_paths(config: ModelConfig) -> ModelConfig:
    def short(name: str) -> str:
        return Path(name).name if Path(name).exists() else name

    return msgspec.structs.replace(
        config,
        encoder=short(config.encoder),
        anchor_encoder=config.anchor_encoder and short(config.anchor_encoder),
        teachers=tuple(map(short, config.teachers)),
    )


def train(
    dataset: Dataset,
    config: str | Path,
    out: Path,
    seed: int = 0,
    unlabelled: Sequence[str] = (),
    head_answers: Mapping[str, Mapping[str, str]] | None = None,
) -> dict[str, object]:
    """Write a bundle to `out`, whole or not at all, and return a summary."""
    check_replaceable(out, MANIFEST, BUNDLE_FILES)
    name = Path(config).stem
    bundle = build_bundle(
        dataset, load_config(config), seed, name=name, unlabelled=unlabelled, head_answers=head_answers
    )
    with replacing_folder(out) as draft:
        manifest = bundle.write(draft)
        IntentClassifier.load(draft)
        check_replaceable(out, MANIFEST, BUNDLE_FILES)  # Someone may have put files there meanwhile.
    facts = ("examples", "held_out_accuracy", "parity_distance", "warnings")
    return {
        "out": str(out),
        "model_id": manifest.model_id,
        "intents": len(manifest.labels),
        "entity_types": len(manifest.entity_types),
        "size_mb": round(sum(file.stat().st_size for file in out.iterdir()) / 1e6, 1),
    } | {fact: manifest.provenance[fact] for fact in facts}
