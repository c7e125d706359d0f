"""Audio in, turns of text out; and the robot's own voice."""
