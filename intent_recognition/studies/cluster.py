"""How well K-means on an encoder's vectors finds the intents: section 6.2 of Pressel et al."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_mutual_info_score
from sklearn.metrics.cluster import contingency_matrix
from sklearn.preprocessing import normalize

from intent_recognition.datasets.example import Example, checksum
from intent_recognition.errors import ConfigError
from intent_recognition.studies.cells import Cell, Record, Workspace
from intent_recognition.studies.encoders import EncoderChoice, sentence_vectors
from intent_recognition.studies.plots import plot_clusters

USUAL_CLUSTERS = (4, 8, 16, 32, 64, 128, 256)
RESTARTS = 3


def study_cluster(
    encoders: Sequence[EncoderChoice],
    examples: Sequence[Example],
    clusters: Sequence[int],
    seed: int,
    workspace: Workspace,
) -> list[Record]:
    """With no `clusters`, try the number of intents and each usual K that leaves two texts a cluster."""
    texts = len({example.text for example in examples})
    if not clusters:
        intents = min(len({example.intent for example in examples}), texts)
        clusters = sorted({intents, *(count for count in USUAL_CLUSTERS if 2 * count <= texts)})
    if max(clusters) > texts:
        raise ConfigError("--clusters", f"{max(clusters)} is more than the {texts} different texts", "Give fewer.")
    facts = {"study": "cluster", "restarts": RESTARTS, "seed": seed, "data_sha256": checksum(examples)}
    cells = [
        Cell(
            facts | encoder.settings | {"clusters": count},
            partial(_measure, encoder, examples, count, seed, workspace.folder),
        )
        for count in clusters  # Encoders take turns, so that parallel cells don't read the same texts twice.
        for encoder in encoders
    ]
    records = workspace.run(cells)
    workspace.publish("cluster", records)
    plot_clusters(records, workspace.folder / "cluster.png")
    return records


def _measure(encoder: EncoderChoice, examples: Sequence[Example], clusters: int, seed: int, folder: Path) -> Record:
    """`accuracy` is that of naming each cluster after its commonest intent."""
    vectors = normalize(sentence_vectors(encoder, examples, folder))
    found = KMeans(clusters, n_init=RESTARTS, random_state=seed).fit_predict(vectors)
    intents = [example.intent for example in examples]
    return {
        "adjusted_mutual_information": float(adjusted_mutual_info_score(intents, found)),
        "accuracy": float(contingency_matrix(intents, found).max(axis=0).sum() / len(examples)),
    }
