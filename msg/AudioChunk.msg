# Interleaved 16-bit little-endian PCM. The stamp is the time of the first sample.
std_msgs/Header header
uint32 sample_rate
uint16 channels
uint8[] data
# No more audio follows, so a turn in progress ends now.
bool end_of_stream
