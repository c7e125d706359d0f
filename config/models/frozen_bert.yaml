# `bert` with only its output layer trained: "Partial" in Table 4 of Huggins et al.
encoder: google-bert/bert-base-uncased
pooling: cls
freeze: encoder
probe_first: false

epochs: 4
min_steps: 150
batch_size: 32
