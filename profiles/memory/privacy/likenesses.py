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
from profiles.language.encoding.encoder import DIMENSIONS
from profiles.language.text import HAN
from profiles.memory.writing.writer import Writer
from profiles.models import Profile, Source

PLANES = 256
ANY_CLAIM, OTHER_LANGUAGE, SAME_TERMS = 0.82, 0.6, 0.5
"""The least cosine. Across languages the values cannot be compared, so one attribute needs less than any claim."""
KIND, TIME, BY_PERSON, SKETCH = slice(0, 16), slice(16, 32), 32, slice(33, None)


def marks_of(writer: Writer, memories: list[OpenMemory]) -> Iterator[str]:
    when, planes = f"{int(timezone.now().timestamp() * 1e6):016x}{writer.access.by_person:d}", _planes(writer.profile)
    for memory in memories:
        for kind, least_cosine in _kinds(writer.profile, memory, is_chinese=bool(HAN.search(memory.text))).items():
            yield kind + when + (f"{_sketch(planes, memory):0{PLANES // 4}x}" if least_cosine else "")


def of_its_kind(profile: Profile, memory: OpenMemory) -> Q:
    """Selects the marks that may be of this claim."""
    return Q(*(Q(digest__range=(kind, f"{kind}g")) for kind in _sought(profile, memory)), _connector=Q.OR)


def bars(profile: Profile, marks: list[str], memory: OpenMemory, *, by_person: bool) -> Iterator[str]:
    """Those that are of this claim, unless it has been said anew since."""
    if not (by_person or memory.may_be_resent or memory.source == Source.IMPORT):
        # A note may be an echo of what the agent was once told.
        said_at, is_note = memory.said_at.timestamp() * 1e6, memory.source != Source.SPEECH
        marks = [mark for mark in marks if said_at <= int(mark[TIME], 16) or (is_note and mark[BY_PERSON] == "1")]
    if marks:
        sketch, least_cosines = _sketch(_planes(profile), memory), _sought(profile, memory)
        for mark in marks:
            angle = math.pi * (int(mark[SKETCH], 16) ^ sketch).bit_count() / PLANES if mark[SKETCH] else 0
            if math.cos(angle) >= least_cosines[mark[KIND]]:
                yield mark


def _sought(profile: Profile, memory: OpenMemory) -> dict[str, float]:
    return _kinds(profile, memory, is_chinese=not HAN.search(memory.text))


def _kinds(profile: Profile, memory: OpenMemory, *, is_chinese: bool) -> dict[str, float]:
    """Each with the least cosine that two claims of that kind need to be one. At 0, the kind itself is enough."""
    claim = memory.claim
    if claim.setting or claim.condition or memory.vectors.multilingual is None:
        return {}
    stance = f"{claim.subject.role if claim.subject else 'self'} {claim.negated} {claim.past}"
    kinds = {f"{bool(claim.subject)} {claim.negated} {sorted(claim.figures)}": ANY_CLAIM}
    if claim.attribute and claim.value:
        kinds[f"{stance} {claim.attribute} {sorted(claim.value)}"] = 0
        kinds[f"{stance} {claim.attribute} {is_chinese}"] = OTHER_LANGUAGE
    elif claim.terms:
        kinds[f"{stance} {sorted(set(claim.terms))}"] = SAME_TERMS
    return {profile.key.digest("likeness", kind)[KIND]: least for kind, least in kinds.items()}


def _planes(profile: Profile) -> np.ndarray:
    stream = hashlib.shake_128(profile.key.digest("likeness", "planes").encode()).digest(PLANES * DIMENSIONS // 8)
    return np.unpackbits(np.frombuffer(stream, np.uint8)).reshape(PLANES, DIMENSIONS).astype(np.float32) - 0.5


def _sketch(planes: np.ndarray, memory: OpenMemory) -> int:
    return int.from_bytes(np.packbits(planes @ memory.vectors.joined()[:DIMENSIONS] > 0).tobytes())
