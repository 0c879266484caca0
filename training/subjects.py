"""Read the subjects that people name, and fit what is on one."""

import tomllib
from dataclasses import dataclass, replace
from random import Random
from statistics import mean

import numpy as np
from sklearn.linear_model import LogisticRegression

from profiles.language.coverage import Coverage, features
from profiles.language.encoding.encoder import DIMENSIONS
from profiles.language.reader import Reader, Statement
from training.notation import CORPUS, lines

FOLDS, STRAYS, STIFFNESS = 5, 12, 10.0
OWN_WEIGHT = 20
"""How much more a subject's own sentences and near misses count for its direction than all the others."""


@dataclass(frozen=True)
class Group:
    phrases: list[str]
    on: list[str]
    off: list[str]


def groups(split: str) -> list[Group]:
    found: list[Group] = []
    for path in sorted((CORPUS / "subjects" / split).glob("*.txt")):
        for _, line in lines(path):
            if line.startswith("@ "):
                found.append(Group(line[2:].split(" | "), [], []))
            else:
                {"+": found[-1].on, "-": found[-1].off}[line[0]].append(line[2:])
    return found


def fit_coverage(reader: Reader) -> Coverage:
    every = groups("fit")
    return fit_on(
        every, {text: reader.statement(text) for each in every for text in (*each.phrases, *each.on, *each.off)}
    )


def fit_on(every: list[Group], read: dict[str, Statement]) -> Coverage:
    """The evidence is weighed on names and sentences that the directions have not seen, and some on whole subjects."""
    chance, rows, truth = Random(0), [], []
    within = _inclusions(every)
    kin = within | within.T
    for fold in range(FOLDS):
        kept = [number for number in range(len(every)) if number % (3 * FOLDS) != fold]
        known = [
            Group(_without(each.phrases, fold), _without(each.on, fold), _without(each.off, fold))
            for each in map(every.__getitem__, kept)
        ]
        partial = _directions(known, within[np.ix_(kept, kept)], read)
        for number, group in enumerate(every):
            others = [
                text for other, each in enumerate(every) if not kin[number, other] for text in each.on[fold::FOLDS]
            ]
            on = group.on[fold::FOLDS][:STRAYS]
            for phrase in group.phrases[fold::FOLDS]:
                aimed = partial.aimed(read[phrase].vectors)
                texts = [*on, *group.off[fold::FOLDS][:1], *chance.sample(others, STRAYS)]
                rows += [aimed.evidence(read[text].vectors, read[text].facets) for text in texts]
                truth += [text in on for text in texts]
    model = LogisticRegression(C=100, fit_intercept=False, max_iter=1000).fit(rows, truth)
    for least in (0.1, 0.15, 0.2, 0.3, 0.5):
        barred = model.predict_proba(rows)[:, 1] >= least
        on_it, off_it = (mean(barred[np.array(truth) == side].tolist()) for side in (True, False))
        print(f"From a chance of {least}: {on_it:.1%} of what is on a subject, {off_it:.1%} of what is not")
    return replace(_directions(every, within, read), weights=model.coef_[0])


def _directions(known: list[Group], within: np.ndarray, read: dict[str, Statement]) -> Coverage:
    """Each is scaled so that its subject's sentences lie at 1, on average."""
    owners = np.array([number for number, each in enumerate(known) for _ in each.on])
    texts = [*(text for each in known for text in each.on), *(text for each in known for text in each.off)]
    inputs = np.stack([features(read[text].vectors, read[text].facets) for text in texts])
    wanted = np.zeros((len(texts), len(known)), np.float32)
    wanted[: len(owners)] = within[owners]
    groups_of = np.array([*owners, *(number for number, each in enumerate(known) for _ in each.off)])
    shared = inputs.T @ inputs + STIFFNESS * np.eye(inputs.shape[1])

    def direction(number: int) -> np.ndarray:
        """Ridge regression. All subjects have the unweighted part of it in common."""
        own = inputs[(wanted[:, number] > 0) | (groups_of == number)]
        return np.linalg.solve(shared + OWN_WEIGHT * own.T @ own, (1 + OWN_WEIGHT) * inputs.T @ wanted[:, number])

    directions = np.array([*map(direction, range(len(known)))], np.float32)
    typical = (inputs @ directions.T * wanted).sum(axis=0) / wanted.sum(axis=0)
    return Coverage(_names(known, read), _subjects(known), directions / typical[:, None], np.zeros(0))


def _inclusions(every: list[Group]) -> np.ndarray:
    """Whether the sentences of the subject in a row are on the subject in a column."""
    within, names = (
        tomllib.loads((CORPUS / "subjects/within.toml").read_text("utf-8")),
        [each.phrases[0] for each in every],
    )
    direct = np.array([[narrow == wide or narrow in within.get(wide, ()) for wide in names] for narrow in names])
    return np.linalg.matrix_power(direct, len(names))


def _names(known: list[Group], read: dict[str, Statement]) -> np.ndarray:
    return np.stack([read[phrase].vectors.joined()[:DIMENSIONS] for each in known for phrase in each.phrases])


def _subjects(known: list[Group]) -> np.ndarray:
    return np.array([number for number, each in enumerate(known) for _ in each.phrases])


def _without(texts: list[str], fold: int) -> list[str]:
    return [text for number, text in enumerate(texts) if number % FOLDS != fold]
