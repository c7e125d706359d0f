"""Linear probing of a frozen encoder: section 6.1 of Pressel et al."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import Normalizer, StandardScaler

from intent_recognition.datasets.example import Example
from intent_recognition.datasets.sampling import stratified_folds
from intent_recognition.datasets.words import text_key
from intent_recognition.studies.cells import Cell, Record, Workspace
from intent_recognition.studies.encoders import EncoderChoice, sentence_vectors
from intent_recognition.studies.selection import accuracy
from intent_recognition.studies.splits import Size, Splits

# Of equals the first wins, so it stands where there is too little to choose on.
INVERSE_PENALTIES = (64, 16, 256, 4)
FOLDS = 5
ENOUGH_HELD_OUT = 1500
MAX_ITERATIONS = 1000


def study_probe(
    encoders: Sequence[EncoderChoice], splits: Splits, sizes: Sequence[Size], seed: int, workspace: Workspace
) -> list[Record]:
    cells = []
    for encoder in encoders:
        for size in sizes:
            drawn = splits.drawn(size, seed)
            facts = {"size": size or "all", "seed": seed, "data_sha256": drawn.checksums()}
            identity = {"study": "probe", "inverse_penalties": INVERSE_PENALTIES} | encoder.settings | facts
            cells.append(Cell(identity, partial(_measure, encoder, drawn, seed, workspace.folder)))
    records = workspace.run(cells)
    workspace.publish("probe", records)
    return records


def _measure(encoder: EncoderChoice, splits: Splits, seed: int, folder: Path) -> Record:
    vectors = sentence_vectors(encoder, splits.train, folder)
    labels = np.array([example.intent for example in splits.train])
    right = dict.fromkeys(INVERSE_PENALTIES, 0)
    if splits.valid:
        expected = np.array([example.intent for example in splits.valid])
        trials = [(vectors, labels, sentence_vectors(encoder, splits.valid, folder), expected)]
    else:
        trials = [
            (np.delete(vectors, fold, axis=0), np.delete(labels, fold), vectors[fold], labels[fold])
            for fold in _folds(splits.train, seed)
        ]
    for known, known_labels, held_out, expected in trials:
        if len(set(known_labels)) > 1:
            for inverse_penalty in right:
                predicted = _regression(inverse_penalty).fit(known, known_labels).predict(held_out)
                right[inverse_penalty] += int((predicted == expected).sum())

    chosen = max(right, key=right.__getitem__)
    (test,) = splits.tests.values()
    predicted = _regression(chosen).fit(vectors, labels).predict(sentence_vectors(encoder, test, folder))
    return {"accuracy": accuracy(test, predicted), "examples": len(labels), "inverse_penalty": chosen}


def _folds(examples: Sequence[Example], seed: int) -> list[list[int]]:
    """A large set needs only the first few."""
    intents, texts = [example.intent for example in examples], [text_key(example.text) for example in examples]
    needed = -(-ENOUGH_HELD_OUT * FOLDS // len(examples))
    return [fold for fold in stratified_folds(intents, FOLDS, seed, texts) if fold][:needed]


def _regression(inverse_penalty: float) -> Pipeline:
    """Centred unit vectors put every encoder on one scale, so that one range of penalties suits them all."""
    regression = LogisticRegression(max_iter=MAX_ITERATIONS)
    # `alpha` replaces `C` from scikit-learn 1.10, which Humble's Python can't install.
    regression.set_params(**{"alpha": 1 / inverse_penalty} if hasattr(regression, "alpha") else {"C": inverse_penalty})
    return make_pipeline(StandardScaler(with_std=False), Normalizer(), regression)
