"""Score what a named subject covers: `python -m training.score_subjects test`, or `tune`.

The target is to cover at least 95% of what is on a subject, and at most 10% of what is not.
"""

import os
import sys
from itertools import starmap
from statistics import mean

import django

from training.subjects import groups

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prefsite.settings")
    django.setup()
    from profiles.conf import reader
    from profiles.memory.privacy.subjects import NamedSubject, Said

    pairs: dict[bool, list[tuple[NamedSubject, Said]]] = {True: [], False: []}
    for group in groups(sys.argv[1]):
        subjects = [*map(NamedSubject.named, group.phrases)]
        for is_on, texts in ((True, group.on), (False, group.off)):
            pairs[is_on] += [(subject, said) for said in map(reader().statement, texts) for subject in subjects]
    print("| | of what is on the subject | of what is not |")
    for act, covers in (("barred", NamedSubject.covers), ("forgotten", NamedSubject.surely_covers)):
        shares = (f"{mean(starmap(covers, each)):.1%} of {len(each)}" for each in pairs.values())
        print(f"| {act} |", " | ".join(shares), "|")
