"""Which kind of comment is written, and how much of it."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from profiles.behaviour.code import GRAMMARS, Code, majority
from profiles.behaviour.signs import Act, Sign

FEWEST_LINES = 10
SPARSE, DENSE = 0.05, 0.25
TEXTS = {
    "line": _("In %(language)s, writes line comments"),
    "block": _("In %(language)s, writes block comments"),
    "doc": _("In %(language)s, writes documentation comments"),
    "sparse": _("In %(language)s, writes few comments"),
    "moderate": _("In %(language)s, writes a moderate number of comments"),
    "dense": _("In %(language)s, writes many comments"),
}


def detect(act: Act) -> Iterator[Sign]:
    if not act.code or act.code.language not in GRAMMARS:
        return
    language = act.code.language
    if style := act.chosen(_style):
        yield Sign("comments", language, style, TEXTS[style] % {"language": language}, "format/comments")
    kept_comments = act.original and _comments(act.original) == _comments(act.code)
    if not kept_comments and (density := act.chosen(_density)):
        text = TEXTS[density] % {"language": language}
        yield Sign("comments", f"{language} density", density, text, "format/comments")


def _comments(code: Code) -> list[str]:
    return [part.text.strip() for part in code.parts("comment")]


def _style(code: Code) -> str | None:
    return majority(map(_kind, _comments(code)))


def _kind(comment: str) -> str:
    if comment.startswith(("/**", "/*!", "///", "//!")):
        return "doc"
    if comment.startswith("/*"):
        return "block"
    return "line" if comment.startswith(("//", "#")) else "doc"


def _density(code: Code) -> str | None:
    if (lines := sum(map(bool, code.lines))) < FEWEST_LINES:
        return None
    share = sum(len(comment.splitlines()) for comment in _comments(code)) / lines
    return "sparse" if share < SPARSE else "moderate" if share < DENSE else "dense"
