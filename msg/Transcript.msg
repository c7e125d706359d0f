# One whole turn. The stamp is when it was judged over.
std_msgs/Header header
# With 0, the intent node gives the turn an id.
uint64 turn_id
string text
float64 confidence
builtin_interfaces/Time start
builtin_interfaces/Time end
# The recogniser's N-best list, best first, where one was asked for.
Hypothesis[] alternatives
# It was said while the robot was speaking. The robot's known words have been taken out.
bool over_robot
