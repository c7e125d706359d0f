# A session started or was stopped. A start carries all that an exact replay needs.
std_msgs/Header header
bool started
uint32 seed
string person
# What the coach recalled of the person.
string[] strengths
string plan
