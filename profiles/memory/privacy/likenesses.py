"""Know a deleted claim in other words, or in another language, without keeping anything that can be read.

A mark is a keyed hash of the claim's kind, the time of the deletion, and a sketch: on which side of each of 256 secret
planes its vector lay. The wider the angle between two vectors, the more bits of their sketches differ.
The planes come from the person's key, so a borderline wording is barred for some people and not for others.
"""

import hashlib
import math
from collections.abc import Iterator

import numpy as np
from django.db.models import Q
from django.utils import timezone

from profiles.index.opened import OpenMemory
from profiles.language.claims import Claim
from profiles.language.encoding.encoder import DIMENSIONS
from profiles.language.reading import WIDER_ROLES
from profiles.language.text import HAN, fold
from profiles.memory.writing.writer import Writer
from profiles.models import Profile, Source

PLANES, MOST_TERMS = 256, 32
ANY_CLAIM, OTHER_LANGUAGE, SAME_TERMS = 0.82, 0.6, 0.5
"""The least cosine. Across languages the values cannot be compared, so one attribute needs less than any claim."""
KIND, TIME, BY_PERSON, SKETCH = slice(0, 16), slice(16, 32), 32, slice(33, None)

Kinds = dict[str, float]
"""Each with the least cosine that two claims of that kind need to be one. At 0, the kind itself is enough."""


def marks_of(writer: Writer, memories: list[OpenMemory]) -> Iterator[str]:
    when, planes = f"{int(timezone.now().timestamp() * 1e6):016x}{writer.access.by_person:d}", _planes(writer.profile)
    for memory in filter(_has_likenesses, memories):
        claim, sketch = memory.claim, f"{_sketch(planes, memory):0{PLANES // 4}x}"
        kinds = _by_meaning(claim) | _by_value(claim) | _by_attribute(claim, is_chinese=_is_chinese(memory))
        for kind, least_cosine in _keyed(writer.profile, kinds).items():
            yield kind + when + (sketch if least_cosine else "")


def of_its_kind(profile: Profile, memory: OpenMemory) -> Q:
    """Selects the marks that may be of this claim."""
    if not _has_likenesses(memory):
        return Q()
    kinds = _keyed(profile, _sought(memory) | _by_attribute(memory.claim, is_chinese=_is_chinese(memory)))
    return Q(*(Q(digest__range=(kind, f"{kind}g")) for kind in kinds), _connector=Q.OR)


def bars(profile: Profile, marks: list[str], memory: OpenMemory, *, by_person: bool) -> list[str]:
    """Those that are of this claim, unless it has been said anew since."""
    if not (by_person or memory.may_be_resent or memory.source == Source.IMPORT):
        # A note may be an echo of what the agent was once told.
        said_at, is_note = memory.said_at.timestamp() * 1e6, memory.source != Source.SPEECH
        marks = [mark for mark in marks if said_at <= int(mark[TIME], 16) or (is_note and mark[BY_PERSON] == "1")]
    if not marks:
        return []
    sketch = _sketch(_planes(profile), memory)
    sought, by_value = _keyed(profile, _sought(memory)), _keyed(profile, _by_value(memory.claim))
    own_attribute = _keyed(profile, _by_attribute(memory.claim, is_chinese=_is_chinese(memory)))
    comparable = {mark[SKETCH] for mark in marks if mark[KIND] in own_attribute}

    def is_alike(mark: str) -> bool:
        # Of one attribute in one language, the values decide: by its vector, tea is nearly coffee.
        least_cosines = by_value if mark[SKETCH] in comparable else sought
        angle = math.pi * (int(mark[SKETCH], 16) ^ sketch).bit_count() / PLANES if mark[SKETCH] else 0
        return math.cos(angle) >= least_cosines.get(mark[KIND], math.inf)

    alike = {mark[SKETCH] for mark in marks if is_alike(mark)}
    return [mark for mark in marks if mark[SKETCH] in alike]


def _has_likenesses(memory: OpenMemory) -> bool:
    return not (memory.claim.setting or memory.claim.condition or memory.vectors.multilingual is None)


def _is_chinese(memory: OpenMemory) -> bool:
    return bool(HAN.search(memory.text))


def _sought(memory: OpenMemory) -> Kinds:
    claim = memory.claim
    return _by_meaning(claim) | _by_value(claim) | _by_attribute(claim, is_chinese=not _is_chinese(memory))


def _by_meaning(claim: Claim) -> Kinds:
    """Someone else is known by their name or by their wider role, since "my girl" may be read as a child."""
    subject = claim.subject
    whose = {WIDER_ROLES.get(subject.role, subject.role), fold(subject.name)} - {""} if subject else {"self"}
    return {f"{each} {claim.negated} {sorted(claim.figures)}": ANY_CLAIM for each in whose or {"someone"}}


def _by_value(claim: Claim) -> Kinds:
    """A claim with no attribute has its terms for a value."""
    if not (claim.attribute and claim.value):
        return {f"{_stance(claim)} {sorted(set(claim.terms))}": SAME_TERMS} if claim.terms else {}
    attribute, value = f"{_stance(claim)} {claim.attribute}", sorted(claim.value)
    in_part = {f"{attribute} {sorted(claim.figures)} with {term}": ANY_CLAIM for term in value[:MOST_TERMS]}
    return in_part | {f"{attribute} {value}": 0}


def _by_attribute(claim: Claim, *, is_chinese: bool) -> Kinds:
    has_value = claim.attribute and claim.value
    return {f"{_stance(claim)} {claim.attribute} {is_chinese}": OTHER_LANGUAGE} if has_value else {}


def _stance(claim: Claim) -> str:
    return f"{claim.subject.role if claim.subject else 'self'} {claim.negated} {claim.past}"


def _keyed(profile: Profile, kinds: Kinds) -> Kinds:
    return {profile.key.digest("likeness", kind)[KIND]: least for kind, least in kinds.items()}


def _planes(profile: Profile) -> np.ndarray:
    stream = hashlib.shake_128(profile.key.digest("likeness", "planes").encode()).digest(PLANES * DIMENSIONS // 8)
    return np.unpackbits(np.frombuffer(stream, np.uint8)).reshape(PLANES, DIMENSIONS).astype(np.float32) - 0.5


def _sketch(planes: np.ndarray, memory: OpenMemory) -> int:
    return int.from_bytes(np.packbits(planes @ memory.vectors.joined()[:DIMENSIONS] > 0).tobytes())
