# An encoder of BERT-base's size, for when accuracy matters more than time. It can also teach `compact`.
encoder: sentence-transformers/all-mpnet-base-v2
window_tokens: 128

epochs: 2
min_steps: 70
learning_rate: 8.0e-5
probe_first: false
head_learning_rate: 3.0e-4
anchor_weight: 0.5
neighbour_weight: 8
augment: true
names_as_examples: true

# A few of its activations are so large that int8 rounds the others away.
quantise: false
