"""The lower-cased BPE vocabulary, and documents as windows of its token ids."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

import transformers
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, processors, trainers

from intent_recognition.datasets.words import split_sentences
from intent_recognition.training.corpus import Document

SPECIAL_TOKENS = ("[PAD]", "[CLS]", "[MASK]", "<EOS>", "<EOU>")
PAD, CLS, MASK, EOS, EOU = range(len(SPECIAL_TOKENS))
FIRST_WORD = len(SPECIAL_TOKENS)


def learn_vocabulary(texts: Iterable[str], size: int) -> Tokenizer:
    """Merges start from bytes, so no text is unknown. The same texts give the same vocabulary."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=True, strip_accents=False)
    # A word's start is marked by a space. The trainer's own affixes would be numbered in a random order.
    as_bytes = pre_tokenizers.ByteLevel(add_prefix_space=True, use_regex=False)
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.BertPreTokenizer(), as_bytes])
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.post_processor = processors.TemplateProcessing(
        single="[CLS] $A <EOU>", pair="[CLS] $A <EOU> $B <EOU>", special_tokens=[("[CLS]", CLS), ("<EOU>", EOU)]
    )
    trainer = trainers.BpeTrainer(
        vocab_size=size, special_tokens=list(SPECIAL_TOKENS), initial_alphabet=as_bytes.alphabet(), show_progress=False
    )
    tokenizer.train_from_iterator(texts, trainer)
    return tokenizer


def for_transformers(tokenizer: Tokenizer) -> transformers.PreTrainedTokenizerFast:
    roles = dict(zip(("pad_token", "cls_token", "mask_token", "eos_token", "sep_token"), SPECIAL_TOKENS, strict=True))
    return transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, **roles)


def to_windows(tokenizer: Tokenizer, documents: Sequence[Document], max_tokens: int) -> Iterator[list[int]]:
    """`[CLS] sentence <EOS> sentence <EOU> turn <EOU>`. A long document is cut between turns, and nothing is lost."""
    tokenizer.encode_special_tokens = True  # A typed "<EOU>" is only text.
    sentences = [[split_sentences(turn) for turn in document] for document in documents]
    flat = [sentence for document in sentences for turn in document for sentence in turn]
    encodings = iter(tokenizer.encode_batch_fast(flat, add_special_tokens=False))
    for document in sentences:
        window = [CLS]
        for turn in document:
            spoken = filter(None, (encoding.ids for encoding in itertools.islice(encodings, len(turn))))
            ids = [token for sentence in spoken for token in (EOS, *sentence)][1:]
            for start in range(0, len(ids), max_tokens - 2):
                piece = [*ids[start : start + max_tokens - 2], EOU]
                if len(window) + len(piece) > max_tokens:
                    yield window
                    window = [CLS]
                window += piece
        if len(window) > 1:
            yield window
