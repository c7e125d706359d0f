"""Bags: reading, writing, and running them through the stages. Nothing here needs a ROS install."""
