string type
string text
# In characters of IntentResult.text; `end` is one past the last.
uint32 start
uint32 end
# The text, with synonyms resolved.
string value
