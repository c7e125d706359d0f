"""The least that a Python node can do: copy `text` to `relayed`. nodes.py measures the intent node against it."""

import rclpy
from std_msgs.msg import String

if __name__ == "__main__":
    rclpy.init()
    node = rclpy.create_node("relay")
    node.create_subscription(String, "text", node.create_publisher(String, "relayed", 1000).publish, 1000)
    rclpy.spin(node)
