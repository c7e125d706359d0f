# The default: a small distilled encoder, for a robot's CPU. docs/authors.md describes each key.
encoder: compact-encoder
layers: 3
window_tokens: 128

epochs: 5
min_steps: 150
learning_rate: 6.0e-4
# A head that already fits, or soon does, leaves the encoder nothing to learn. That costs most where intents differ by
# one word.
probe_first: false
head_learning_rate: 3.0e-4
anchor_weight: 0.5
neighbour_weight: 8
augment: true
names_as_examples: true

# Even odds, because the background that calibrates is easier to refuse than real out-of-scope text.
out_of_scope_share: 0.5
