# The default: a small distilled encoder, for a robot's CPU. docs/authors.md describes each key.
encoder: compact-encoder
layers: 3
window_tokens: 128

epochs: 5
min_steps: 150
learning_rate: 1.0e-4
word_dropout: 0.1
label_smoothing: 0.1
names_as_examples: true
