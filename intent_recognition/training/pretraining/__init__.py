"""The encoder of Pressel et al. (2022), and its pre-training from scratch."""
