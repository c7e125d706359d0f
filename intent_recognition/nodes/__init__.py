"""The ROS nodes. Each converts a message, calls a stage and publishes."""
