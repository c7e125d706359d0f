# The coach's own model. scripts/train_listener.py gives it its three heads.
encoder: compact-encoder
window_tokens: 128

anchor_encoder: sentence-transformers/all-mpnet-base-v2
anchor_weight: 2
freeze: nothing

epochs: 3
batch_size: 64
learning_rate: 5.0e-4
head_learning_rate: 3.0e-3
probe_first: false
augment: true
word_dropout: 0.03
background: false

held_out_share: 0.03
refit: false
