"""Prints the prefix of the ROS 2 that is sourced, if any. For setup.py and scripts/setup."""

import os
from pathlib import Path


def prefixes() -> list[Path]:
    return [Path(p) for p in os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep) if p]


def sourced_ros() -> Path | None:
    """A virtual environment does not count: its ROS 2 is the wheels."""
    with_rclpy = (prefix for prefix in prefixes() if (prefix / "share/rclpy").is_dir())
    return next((prefix for prefix in with_rclpy if not (prefix / "pyvenv.cfg").exists()), None)


if __name__ == "__main__":
    print(sourced_ros() or "")
