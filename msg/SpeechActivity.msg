# Sent when a turn begins or ends, when its partial text changes, and after each second of quiet audio.
std_msgs/Header header
bool speaking
# The words so far, from a streaming recogniser.
string partial
uint64 last_turn_id
# How much quiet audio this message stands for.
float64 quiet_s
bool end_of_stream
