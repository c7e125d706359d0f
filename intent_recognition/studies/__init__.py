"""The experiments of Huggins et al. (2021) and Pressel et al. (2022). docs/papers.md describes each."""
