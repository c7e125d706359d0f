"""The `intent-recognition` command. Each subcommand imports its stage when it runs, so that `--help` is quick."""
