string text
float64 confidence
