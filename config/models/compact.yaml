# The default: a small distilled encoder, for a robot's CPU. docs/authors.md describes each key.
encoder: compact-encoder
layers: 3
window_tokens: 128

epochs: 5
min_steps: 150
learning_rate: 2.5e-4
head_learning_rate: 1.0e-2
# A head that already fits leaves the encoder nothing to learn, which costs most where intents differ by one word.
probe_first: false
augment: true
neighbour_weight: 8
label_smoothing: 0.1
names_as_examples: true
