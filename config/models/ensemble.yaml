# `compact`, taught by three of itself with other seeds: the ensemble distillation of Pressel et al., section 7.
teachers: [compact, compact, compact]

encoder: compact-encoder
layers: 3
window_tokens: 128

epochs: 5
min_steps: 150
learning_rate: 6.0e-4
probe_first: false
head_learning_rate: 3.0e-4
anchor_weight: 0.5
neighbour_weight: 8
augment: true
names_as_examples: true

out_of_scope_share: 0.5
