"""Every regular expression of the product, and texts that are built from its own parts to make it backtrack."""

import ast
import re
import signal
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from re import _constants as codes
from re import _parser as parser
from re._compiler import compile as compile_tree

from profiles.language.patterns import tables

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("prefsite", "profiles", "consolidation", "audit")
CHARACTERS = "a1 我\n-_.A'\"é/"
NEVER_SEARCHED = {
    *("naming.STYLES", "lists.TITLE", "reading.JSON", "rendering.FORMULA"),
    *("grammar.foreign_word", "rule.CALL", "rule.CONDITION"),
}
"""The code tries these at the start of a text alone. Tried at every place in it, they would be quadratic."""
REPEATS = (codes.MAX_REPEAT, codes.MIN_REPEAT, codes.POSSESSIVE_REPEAT)


def in_tables():
    """Each with the name that the code knows it by."""
    for file in sorted({path.stem for path in ROOT.glob("profiles/language/*/*.toml")} - {"variants", "words"}):
        for table in tables(file):
            for name, source in _strings({part: table[part] for part in table.keys() - {"words"}}, file):
                yield name.replace(".patterns", ""), re.compile(source, re.ASCII | re.IGNORECASE * (file == "secrets"))


def in_source():
    """Constants, and what is written out in a call."""
    for path in sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        if "\nimport re\n" in (text := path.read_text(encoding="utf-8")):
            module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
            for name, value in vars(module).items():
                for each in value.values() if isinstance(value, dict) else value if type(value) is tuple else [value]:
                    if isinstance(each, re.Pattern):
                        yield f"{path.stem}.{name}", each
            for node in ast.walk(ast.parse(text)):
                match node:
                    case ast.Call(ast.Attribute(ast.Name("re"), method), [ast.Constant(source), _text, *_]):
                        if method != "compile":
                            yield f"{path.stem}.{method}", re.compile(source)


def everywhere():
    return {pattern: name for name, pattern in (*in_tables(), *in_source())}


def apply(name, pattern, text):
    """In the costliest way that the code may."""
    return [pattern.match(text), pattern.fullmatch(text)] if name in NEVER_SEARCHED else [*pattern.finditer(text)]


def provocations(pattern):
    """A start and a run, for each repetition without a bound. A pattern that has none is linear as it stands."""
    tree = parser.parse(pattern.pattern, pattern.flags)
    return sorted({each for start, run in _runs(tree, "") for each in ((start, run), ("", start + run)) if run})


def provoke(start, run, length):
    return start + run * (length // len(run)) + "\0"


@contextmanager
def giving_up_after(seconds):
    """Of processor time, so that a busy machine does not count."""

    def give_up(*arguments):
        raise TimeoutError

    before = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def _strings(data, name):
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _strings(value, f"{name}.{key}")
    elif isinstance(data, list):
        for value in data:
            yield from _strings(value, name)
    elif isinstance(data, str):
        yield name, data


def _runs(tree, start):
    for code, value in tree:
        if code in REPEATS and value[1] == codes.MAXREPEAT:
            yield from ((start, run) for run in _examples(value[2]))
        for inner in _inside(code, value):
            yield from _runs(inner, start)
        start += _examples(parser.SubPattern(tree.state, [(code, value)]))[0]


def _inside(code, value):
    if code == codes.BRANCH:
        return value[1]
    if code == codes.ATOMIC_GROUP:
        return [value]
    return [value[-1]] if code in (*REPEATS, codes.SUBPATTERN, codes.ASSERT, codes.ASSERT_NOT) else []


def _examples(tree):
    """Short texts that it matches, one for each alternative if there are not too many."""
    texts = [""]
    for code, value in tree:
        if code == codes.LITERAL:
            endings = [chr(value)]
        elif code in (codes.IN, codes.ANY, codes.NOT_LITERAL):
            one = compile_tree(parser.SubPattern(tree.state, [(code, value)]))
            named = "".join(chr(each) for kind, each in value if kind == codes.LITERAL) if code == codes.IN else ""
            endings = [*filter(one.match, CHARACTERS + named)] or [""]
        elif code in (codes.ASSERT, codes.ASSERT_NOT):
            continue
        else:
            times = value[0] if code in REPEATS else 1
            endings = [each * times for inner in _inside(code, value) for each in _examples(inner)] or [""]
        texts = list(dict.fromkeys(text + ending for text in texts for ending in endings))[:80]
    return texts
