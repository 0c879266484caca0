"""Score the judge alone: `python -m training.calibrate tune`. It also prints what would make its chances honest.

The product also searches for the pair and takes the reader's second opinion, so it notices fewer changes than this
shows, and makes fewer errors.
"""

import argparse
from collections import defaultdict
from statistics import mean

import numpy as np

from profiles.language.encoding.store import ModelStore
from profiles.language.judge import TEMPERATURE
from profiles.language.network import softmax
from profiles.language.outputs import Fate
from profiles.language.reader import Models
from profiles.tuning import Tuning
from training import changes
from training.pairing import FATES

KINDS = {"E": "changes", "P": "changes", "K": "near misses", "S": "restatements", "~": "bystanders"}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=["tune", "test"])
    parser.add_argument(
        "-v", "--verbose", action="store_true", help="print the misses, which is not for the test split"
    )
    arguments = parser.parse_args()
    network, rates = Models(ModelStore.from_environment()).network, Tuning()
    pairs = [
        (group.file, label, held, message.text)
        for group in changes.groups(arguments.split)
        for message in group.messages
        for label, held in [(message.label, group.wordings[0]), *[("~", group.bystanders[0])] * (message.label == "E")]
    ]
    logits = np.array([network.fates(held, said)[0] for _, _, held, said in pairs])
    chances = softmax(logits / TEMPERATURE)
    ends, same = chances[:, Fate.ENDS] + chances[:, Fate.PART_ENDS], chances[:, Fate.SAME]
    acts = defaultdict(list)
    for row, (file, label, held, said) in enumerate(pairs):
        is_ended, is_doubted = ends[row] >= rates.ending_chance, ends[row] >= rates.doubt_chance
        acts[KINDS[label], file].append((is_ended, is_doubted and not is_ended, same[row] >= rates.same_chance))
        if arguments.verbose and is_doubted != (label in "EP"):
            print(f"{label} {ends[row]:.2f} {held!r}, then {said!r}")
    print("| messages | language | ended | asked about | merged |")
    for (kind, file), found in sorted(acts.items()):
        shares = (f"{mean(map(float, column)):.1%}" for column in zip(*found, strict=True))
        print(f"| {len(found)} {kind} | {file} |", " | ".join(shares), "|")
    truth = np.array([[FATES.get(label, FATES["K"]).get(fate, 0) for fate in Fate] for _, label, _, _ in pairs])
    losses = {
        each / 10: -(truth * np.log(softmax(logits / (each / 10)) + 1e-12)).sum(1).mean() for each in range(8, 31)
    }
    best = min(losses, key=losses.__getitem__)
    print(f"The loss is least, {losses[best]:.3f}, at a temperature of {best}.")
