"""What `check` looks for in a data set."""
