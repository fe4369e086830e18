# Laid out as trajectory_msgs/JointTrajectory.
std_msgs/Header header
string[] joint_names
TrajectoryPoint[] points
