# For studies only: the BiLSTM of Huggins et al., section 3.2, with the settings that they found best.
architecture: bilstm
vectors: glove.840B.300d.txt

epochs: 15
batch_size: 16
hidden: 300
dropout: 0.25

sweep:
  batch_size: [1, 4, 8, 16, 32, 64]
  hidden: [200, 300, 400]
  dropout: [0.0, 0.25, 0.5]
batch_sizes_tried: 3
