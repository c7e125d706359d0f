"""Reading, sampling and checking labelled examples."""
