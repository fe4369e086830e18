"""The ROS 2 node: parameters, lifecycle, actions, services and diagnostics."""
