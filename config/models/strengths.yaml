# The shipped strengths model. With hundreds of examples an intent, a few can be spared for calibration.
encoder: compact-encoder
window_tokens: 128

epochs: 3
learning_rate: 2.0e-4
label_smoothing: 0.05
augment: true
word_dropout: 0.1
names_as_examples: true

held_out_share: 0.04
refit: false
