# Someone may need human help. It holds none of their words.
std_msgs/Header header
uint64 turn_id
# self_harm, abuse or medical
string category
