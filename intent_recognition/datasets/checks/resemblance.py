"""How much each text resembles its own intent and the nearest other: the cosine to each intent's TF-IDF centroid.

A text is left out of its own intent's centroid, so this is leave-one-out validation at the cost of one pass.
"""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from intent_recognition.datasets.words import words

MAX_WORDS = 100
STEM_LETTERS = 4
# A term that more intents use says little about the rest of them. The cap keeps the work linear in the text.
MAX_INTENTS_PER_TERM = 32
BLOCK_TEXTS = 256


class Resemblance(NamedTuple):
    """One value per text. `rival` is the nearest other label."""

    own_score: np.ndarray
    rival_score: np.ndarray
    rival: np.ndarray


class _Sparse(NamedTuple):
    """The cells of a matrix that are not zero."""

    row: np.ndarray
    term: np.ndarray
    weight: np.ndarray


def _terms(text: str) -> dict[str, None]:
    tokens = words(text)[:MAX_WORDS]
    stems = [f"{token[:STEM_LETTERS]}*" for token in tokens]
    return dict.fromkeys([*tokens, *stems, *map(" ".join, itertools.pairwise(tokens))])


def _unit_vectors(texts: Sequence[str]) -> _Sparse:
    ids: defaultdict[str, int] = defaultdict(itertools.count().__next__)
    term_lists = [[ids[term] for term in _terms(text)] for text in texts]
    row = np.repeat(np.arange(len(texts)), [len(terms) for terms in term_lists])
    term = np.fromiter(itertools.chain.from_iterable(term_lists), dtype=np.int64, count=len(row))
    weight = np.log((len(texts) + 1) / np.bincount(term)[term])
    return _Sparse(row, term, weight / np.sqrt(np.bincount(row, weight**2))[row])


def measure_resemblance(texts: Sequence[str], labels: np.ndarray) -> Resemblance:
    """`labels` number the intents from zero."""
    vectors, label_count = _unit_vectors(texts), int(labels.max()) + 1
    cells, cell_of = np.unique(vectors.term * label_count + labels[vectors.row], return_inverse=True)
    sums = _Sparse(cells % label_count, cells // label_count, np.bincount(cell_of, vectors.weight))
    squared_lengths = np.bincount(sums.row, sums.weight**2, label_count)

    # For a text x and the sum s of its intent, the others sum to s - x.
    dots = np.bincount(vectors.row, vectors.weight * sums.weight[cell_of], len(texts))
    self_dots = np.bincount(vectors.row, vectors.weight**2, len(texts))
    own_score = (dots - self_dots) / np.sqrt(np.maximum(squared_lengths[labels] - 2 * dots + self_dots, 1e-6))

    centroids = _strongest_per_term(sums._replace(weight=sums.weight / np.sqrt(squared_lengths[sums.row])))
    return Resemblance(own_score, *_nearest_rivals(vectors, centroids, labels, label_count))


def _strongest_per_term(matrix: _Sparse) -> _Sparse:
    """Sorted by term."""
    order = np.lexsort((-matrix.weight, matrix.term))
    terms = matrix.term[order]
    kept = order[np.arange(len(order)) - np.searchsorted(terms, terms) < MAX_INTENTS_PER_TERM]
    return _Sparse(matrix.row[kept], matrix.term[kept], matrix.weight[kept])


def _nearest_rivals(
    vectors: _Sparse, centroids: _Sparse, labels: np.ndarray, label_count: int
) -> tuple[np.ndarray, np.ndarray]:
    """The sparse product of texts and centroids, a block of texts at a time."""
    cells_per_term = np.bincount(centroids.term)
    first_cell = np.cumsum(cells_per_term) - cells_per_term
    best_scores, best_labels = [], []
    for start in range(0, len(labels), BLOCK_TEXTS):
        own = labels[start : start + BLOCK_TEXTS]
        block = slice(*np.searchsorted(vectors.row, [start, start + len(own)]))
        terms = vectors.term[block]
        counts = cells_per_term[terms]
        # Each term of each text meets that term's run of centroid cells.
        met = np.repeat(first_cell[terms] - (np.cumsum(counts) - counts), counts) + np.arange(counts.sum())
        places = np.repeat((vectors.row[block] - start) * label_count, counts) + centroids.row[met]
        products = np.repeat(vectors.weight[block], counts) * centroids.weight[met]
        scores = np.bincount(places, products, len(own) * label_count).reshape(len(own), label_count)
        scores[np.arange(len(own)), own] = -1
        best_scores.append(scores.max(axis=1))
        best_labels.append(scores.argmax(axis=1))
    return np.concatenate(best_scores), np.concatenate(best_labels)
