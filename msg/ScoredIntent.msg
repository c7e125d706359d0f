string intent
float64 confidence
