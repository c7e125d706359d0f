# The intents that a model has, or that a script needs.
string source
string[] intents
