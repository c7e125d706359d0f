from collections import Counter

import pytest

from intent_recognition.datasets.example import Example
from intent_recognition.datasets.sampling import draw, stratified_folds

LABELS = ["a"] * 20 + ["b"] * 7 + ["c"] * 2 + ["d"]
EXAMPLES = [Example(f"{index:02}", label) for index, label in enumerate(LABELS)]


def test_a_draw_is_seeded_ordered_and_nested():
    drawn = draw(EXAMPLES, 5, seed=1)
    assert Counter(example.intent for example in drawn) == {"a": 5, "b": 5, "c": 2, "d": 1}
    assert drawn == draw(EXAMPLES, 5, seed=1) != draw(EXAMPLES, 5, seed=2)
    assert drawn == sorted(drawn, key=EXAMPLES.index)
    assert set(draw(EXAMPLES, 3, seed=1)) < set(drawn)


@pytest.mark.parametrize("seed", range(3))
def test_folds_share_out_every_label(seed):
    folds = stratified_folds(LABELS, 5, seed)
    assert sorted(index for fold in folds for index in fold) == list(range(30))
    assert [len(fold) for fold in folds] == [6] * 5
    for label in "abcd":
        counts = [sum(LABELS[index] == label for index in fold) for fold in folds]
        assert max(counts) - min(counts) <= 1
    assert folds == stratified_folds(LABELS, 5, seed) != stratified_folds(LABELS, 5, seed + 1)


def test_a_group_stays_in_one_fold():
    groups = [index % 11 for index in range(30)]
    folds = stratified_folds(LABELS, 3, 0, groups)
    assert sorted(group for fold in folds for group in {groups[index] for index in fold}) == list(range(11))
    assert all(folds)
