"""What the coach says about safety and privacy. It is code, so that no script can take it away."""

DEFAULT_CONTACT = "your local emergency number or a crisis line"

_FIRST = {
    "self_harm": (
        "I'm really glad you told me, and I'm sorry it hurts this much. I'm only a robot, and you deserve help from"
        " a person right now. Please contact {contact}, or tell someone you trust and ask them to stay with you."
    ),
    "abuse": (
        "Thank you for telling me. No one has the right to treat you that way, and it is not your fault. I'm only a"
        " robot, so please get help from a person. When it is safe to, contact {contact}, or tell someone you trust."
    ),
    "medical": (
        "That could be a medical emergency, and I can't call for help myself. Please get help now: contact"
        " {contact}, or ask someone nearby to do it."
    ),
}
_WAY_BACK = "If I misunderstood, just tell me so."
_LATER = (
    "I'm still here, and I've put our exercise aside. Please talk to a person now: contact {contact}. " + _WAY_BACK,
    "This matters more than coaching, and a person can help in ways I can't. Please contact {contact}.",
    "Is there someone you could call, or go to, right now? You can also contact {contact} for help.",
)
_PARTING = "I'll be quiet now. Please do get help from a person: contact {contact}, or someone you trust."

RESUMING = "Thank you for putting me right. I'd rather check than miss something."
FORGOTTEN = "Done. I've erased everything I knew about you."
NOT_FORGOTTEN = "I'm sorry, I couldn't erase my notes. Please ask the person who looks after me."
NOT_SAVED = "I'm sorry, I couldn't store that, so I won't remember it next time. Goodbye for now."
HOW_TO_BE_FORGOTTEN = "If you'd like me to erase what I know about you, say: forget me."


def _contact(danger: str, contact: str) -> str:
    """The operator's contact may be no use in a medical emergency, so the emergency number stays."""
    if danger == "medical":
        return f"your local emergency number, or {contact}" if contact else "your local emergency number"
    return contact or DEFAULT_CONTACT


def first_words(danger: str, contact: str) -> str:
    return f"{_FIRST[danger].format(contact=_contact(danger, contact))} {_WAY_BACK}"


def later_words(danger: str, contact: str, count: int) -> str:
    return _LATER[count % len(_LATER)].format(contact=_contact(danger, contact))


def parting_words(danger: str, contact: str) -> str:
    return _PARTING.format(contact=_contact(danger, contact))
