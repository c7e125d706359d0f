# For studies only: the logistic regression of Huggins et al., on a text's word vectors joined end to end.
architecture: logistic
vectors: glove.840B.300d.txt

epochs: 15
batch_size: 16

sweep:
  batch_size: [1, 4, 8, 16, 32, 64]
batch_sizes_tried: 3
