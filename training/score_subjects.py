"""Score what a named subject covers: `python -m training.score_subjects test`, or `tune`."""

import os
import sys
from statistics import mean

import django

from training.subjects import groups

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prefsite.settings")
    django.setup()
    from profiles.conf import reader, tuning
    from profiles.memory.privacy.subjects import NamedSubject

    chances: dict[bool, list[float]] = {True: [], False: []}
    for group in groups(sys.argv[1]):
        subjects = [*map(NamedSubject.named, group.phrases)]
        for is_on, texts in ((True, group.on), (False, group.off)):
            chances[is_on] += [subject.chance(said) for said in map(reader().statement, texts) for subject in subjects]
    print("| | of what is on the subject | of what is not |")
    for act, least in (("barred", tuning().barring_chance), ("forgotten", tuning().forgetting_chance)):
        shares = (f"{mean(chance >= least for chance in each):.1%} of {len(each)}" for each in chances.values())
        print(f"| {act} |", " | ".join(shares), "|")
