# The shipped strengths model. With a thousand examples an intent, a few can be spared for calibration.
encoder: compact-encoder
window_tokens: 128

# The encoder of `accurate` knows abstract wording far better than any MiniLM.
anchor_encoder: sentence-transformers/all-mpnet-base-v2
anchor_weight: 10
freeze: nothing

epochs: 4
batch_size: 64
learning_rate: 5.0e-4
head_learning_rate: 2.0e-3
probe_first: false
augment: true
word_dropout: 0.1
names_as_examples: true

held_out_share: 0.03
refit: false
