# An encoder of BERT-base's size, for when accuracy matters more than time. It can also teach `compact`.
encoder: sentence-transformers/all-mpnet-base-v2
window_tokens: 128

epochs: 3
min_steps: 100
learning_rate: 4.0e-5
augment: true
label_smoothing: 0.1
names_as_examples: true

# A few of its activations are so large that int8 rounds the others away.
quantise: false
