"""What the network should put out for an example."""

from dataclasses import dataclass

from profiles.language.outputs import GROUPS, PART_TAGS, YES, Lean, Tag
from profiles.language.windows import Earlier, Layout, Token, Window
from training.notation import POINTER, SECTIONS, Example, Mark

IGNORED = -100
SIGNS = {"=": "attribute", "@": "role", "!": "sensitivity"}


@dataclass(frozen=True)
class StatementTarget:
    inside: list[bool]
    choices: list[int]
    """One for each of GROUPS."""
    leans: list[int]


@dataclass(frozen=True)
class Target:
    tokens: list[Token]
    tags: list[int]
    parts: list[int]
    statements: list[StatementTarget]


def targets(example: Example, layout: Layout) -> list[Target]:
    before = [*map(Earlier, example.roles[:-1], example.turns[:-1])]
    return [_target(example, window) for window in layout.windows(before, example.turns[-1])]


def _target(example: Example, window: Window) -> Target:
    tokens, own = window.tokens, range(len(window.tokens))[window.own]
    tags = [Tag.NOTHING if place in own else IGNORED for place in range(len(tokens))]
    parts = [IGNORED] * len(tokens)
    statements = []
    for span in example.spans:
        places = _places(span, tokens)
        for place in set(places) & set(own):
            is_statement = span.kind in SECTIONS
            tags[place] = (
                (Tag.OPENS if place == places[0] else Tag.CONTINUES) if is_statement else Tag[span.kind.upper()]
            )
        if span.kind in SECTIONS and places and places[0] in own:
            leans = _leans(example, span, tokens, places)
            statements.append(StatementTarget([place in places for place in range(len(tokens))], _choices(span), leans))
            for place in (*places, *(place for place, lean in enumerate(leans) if lean > 0)):
                parts[place] = 0
    for part in sorted(example.parts, key=lambda part: part.start - part.end):
        for place in _places(part, tokens):
            parts[place] = PART_TAGS.index(part.kind)
    return Target(tokens, tags, parts, statements)


def _places(mark: Mark, tokens: list[Token]) -> list[int]:
    """The tokens that lie at least half inside it."""
    return [
        place
        for place, token in enumerate(tokens)
        if token.turn == mark.turn
        and 2 * (min(token.end, mark.end) - max(token.start, mark.start)) >= token.end - token.start
    ]


def _leans(example: Example, span: Mark, tokens: list[Token], inside: list[int]) -> list[int]:
    """Whether it leans at all is a choice of its own, so a statement that does not has nothing to learn here."""
    pointers = [*filter(POINTER.fullmatch, span.labels)]
    leans = [Lean.NOTHING if pointers and place not in inside else IGNORED for place in range(len(tokens))]
    for sign, number in map(tuple, sorted(pointers)):
        for place in _places(example.anchors[int(number) - 1], tokens):
            leans[place] = Lean.QUESTION if sign == "?" else Lean.REFERENT
    return leans


def _choices(span: Mark) -> list[int]:
    chosen: dict[str, str] = {"section": SECTIONS[span.kind]}
    for label in span.labels:
        if POINTER.fullmatch(label):
            chosen["answers" if label[0] == "?" else "refers"] = YES
        elif label[0] in SIGNS:
            chosen.setdefault(SIGNS[label[0]], label[1:])
        elif label[0] != "#":
            name, _, value = label.partition("=")
            if not name.endswith("!"):
                chosen[name] = value or YES
            elif not any(other.startswith(f"{name[:-1]}=") for other in span.labels):
                chosen |= {name[:-1]: value, "refuses": YES}
    return [labels.index(chosen.get(group, "")) for group, labels in GROUPS.items()]
