"""The dialogue: scripts, the engine that runs them, safety and profiles."""
