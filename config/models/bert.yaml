# BERT fine-tuned end to end, as in section 3.2 of Huggins et al.: [CLS], the pooling layer, one output layer.
encoder: google-bert/bert-base-uncased
pooling: cls
freeze: nothing
probe_first: false

epochs: 4
min_steps: 150
batch_size: 32
learning_rate: 5.0e-5
