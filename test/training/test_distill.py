import gzip
import json

import pytest
import torch
import transformers

from intent_recognition.errors import DataError
from intent_recognition.resources import CONFIG
from intent_recognition.training import loop
from intent_recognition.training.corpus import sample_corpus
from intent_recognition.training.distill import DistillSettings, distill
from intent_recognition.training.encoder import Encoder


def test_a_student_is_cut_narrowed_and_learns(tmp_path):
    texts = (CONFIG / "background.txt").read_text().lower().splitlines()
    words = sorted({word for text in texts for word in text.split()})
    vocabulary = {token: index for index, token in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])}
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "num_hidden_layers": 3, "num_attention_heads": 2, "intermediate_size": 64}
    config = transformers.BertConfig(vocab_size=len(vocabulary), initializer_range=0.3, **shape)
    transformers.BertModel(config).save_pretrained(tmp_path / "whole")
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(tmp_path / "whole")

    def final_loss(epochs):
        whole = str(tmp_path / "whole")
        settings = DistillSettings(whole, (whole,), 2, 32, 100_000, epochs, 0)
        return distill([CONFIG / "background.txt"], tmp_path / "out", tmp_path / "work", settings)["final_loss"]

    assert final_loss(1) > final_loss(8)
    student = Encoder(tmp_path / "out").model.config
    assert (student.num_hidden_layers, student.intermediate_size) == (2, 32)


def test_a_resumed_run_equals_an_unbroken_one(tmp_path):
    def run(checkpoint, interrupted_at=None):
        torch.manual_seed(0)
        model, steps_run = torch.nn.Linear(4, 1), []

        def loss_at(step):
            if step == interrupted_at:
                raise KeyboardInterrupt
            steps_run.append(step)
            return (model(torch.randn(8, 4)).float() - 1).square().mean()

        optimiser = torch.optim.AdamW(model.parameters())
        schedule = loop.warm_up_then_linear(0.1)
        loop.optimise(
            model, optimiser, loss_at, steps=600, schedule=schedule, seed=1, description="", checkpoint=checkpoint
        )
        return model.weight.tolist(), steps_run[0]

    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "checkpoint", interrupted_at=550)
    assert run(tmp_path / "checkpoint") == (run(None)[0], loop.CHECKPOINT_EVERY_STEPS)


def test_a_corpus_gives_fresh_text_from_every_file(tmp_path):
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(json.dumps({"turns": ["how are you", "very well"]}).encode()))
    (tmp_path / "b.txt").write_text("it is raining\n\nIt is raining!\n")
    assert sorted(text.lower().strip("!") for text in sample_corpus([tmp_path], 100, 0)) == [
        "how are you",
        "it is raining",
        "very well",
    ]
    (tmp_path / "c.jsonl").write_text("{broken")
    with pytest.raises(DataError, match=r"c\.jsonl"):
        sample_corpus([tmp_path], 100, 0)


def test_a_work_folder_inside_the_output_is_refused_before_training(cli, tmp_path):
    done = cli("distill", tmp_path / "corpus.txt", "--out", tmp_path / "out", "--work", tmp_path / "out/work")
    assert "inside --out" in done.stderr
