"""How variables, functions and types are named."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from profiles.behaviour.code import Code, majority
from profiles.behaviour.signs import Act, Sign

NAME = re.compile(r"\b[A-Za-z_]\w*", re.ASCII)
CALLED = re.compile(r"\b(\w+)\(", re.ASCII)
STYLES = {
    "snake_case": re.compile(r"[a-z][a-z\d]*(?:_[a-z\d]+)+"),
    "camelCase": re.compile(r"[a-z][a-z\d]*[A-Z][A-Za-z\d]*"),
    "PascalCase": re.compile(r"[A-Z][A-Z\d]*[a-z][A-Za-z\d]*"),
}
TEXTS = {
    "variable": _("In %(language)s, names variables in %(style)s"),
    "function": _("In %(language)s, names functions in %(style)s"),
    "type": _("In %(language)s, names types and classes in %(style)s"),
}


def detect(act: Act) -> Iterator[Sign]:
    if not (code := act.code):
        return
    roles = {part.text: role for role in TEXTS for part in code.parts(role)}
    if act.original:
        roles = _changed(roles, act.original, code)
    for role, text in TEXTS.items():
        styles = (_style(name, role, code.language) for name in roles if roles[name] == role)
        if style := majority(filter(None, styles)):
            yield Sign(
                type="naming",
                context=f"{code.language} {role}",
                value=style,
                text=text % {"language": code.language, "style": style},
                key="format/typeNaming" if role == "type" else "format/naming",
                is_general=role != "type",
            )


def _changed(declared: dict[str, str], original: Code, corrected: Code) -> dict[str, str]:
    """The names that the person brought in. One that they only respelt counts even where it is not declared."""
    before, called = set(NAME.findall(original.text)), set(CALLED.findall(corrected.text))
    styled = {_letters(name) for name in before if _style(name, "variable", original.language)}
    respelt = {
        name: "function" if name in called else "type" if name[0].isupper() else "variable"
        for name in NAME.findall(corrected.text)
        if _letters(name) in styled
    }
    return {name: role for name, role in (respelt | declared).items() if name not in before}


def _letters(name: str) -> str:
    return name.replace("_", "").lower()


def _style(name: str, role: str, language: str) -> str | None:
    """None for a name that fits several styles, such as `x` or `total`, and for a CONSTANT."""
    name = name.strip("_$")
    if language == "go" and not name.isupper():  # where the first letter says only whether it is exported
        name = (name[:1].upper() if role == "type" else name[:1].lower()) + name[1:]
    return next((style for style, form in STYLES.items() if form.fullmatch(name)), None)
