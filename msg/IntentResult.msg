# The stamp is the transcript's.
std_msgs/Header header
uint64 turn_id
string text
# Empty unless accepted.
string intent
# The calibrated probability that the first of the ranking is right.
float64 confidence
bool accepted
# Up to ten intents, best first. It is always filled.
ScoredIntent[] ranking
Entity[] entities
string model_id
# It was said while the robot was speaking, and so is never accepted.
bool over_robot
