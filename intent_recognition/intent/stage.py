"""The intent stage: a transcript in, a result out."""

import msgspec

from intent_recognition.events import MAX_ALTERNATIVES, IntentResult, Transcript
from intent_recognition.intent.classifier import IntentClassifier


def recognise(classifier: IntentClassifier, transcript: Transcript) -> IntentResult:
    classification = classifier.classify(transcript.text, transcript.alternatives[:MAX_ALTERNATIVES])
    if transcript.over_robot:  # It may be the robot's own voice, which must never command it.
        classification = msgspec.structs.replace(classification, intent=None, accepted=False)
    return IntentResult(
        transcript.stamp_ns, transcript.turn_id, classification, classifier.model_id, transcript.over_robot
    )
