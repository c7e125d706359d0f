std_msgs/Header header
# The turn that this answers, or 0 when the coach speaks first.
uint64 turn_id
# prompt, reflection, clarify, encourage, support or closing
string kind
string text
# The intent that the reply is about, or empty.
string intent
