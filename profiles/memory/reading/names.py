"""What the pages call each section, key, value and intent."""

from django.conf.locale import LANG_INFO
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from profiles.index.opened import OpenMemory
from profiles.language.labels import Section
from profiles.language.reading import Subject
from profiles.language.rules import Rule

SECTIONS = {
    Section.BASIC: gettext_lazy("About me"),
    Section.TECH: gettext_lazy("Tools and technology"),
    Section.STYLE: gettext_lazy("How to answer me"),
    Section.SKILL: gettext_lazy("What I know"),
    Section.INTEREST: gettext_lazy("Likes and habits"),
    Section.PROJECT: gettext_lazy("What I am working on"),
}
KINDS = {
    "health": gettext_lazy("Health"),
    "pregnancy": gettext_lazy("Pregnancy"),
    "addiction": gettext_lazy("Addiction"),
    "finances": gettext_lazy("Money"),
    "religion": gettext_lazy("Religion"),
    "politics": gettext_lazy("Politics"),
    "sexuality": gettext_lazy("Sexuality"),
    "dating": gettext_lazy("Dating"),
    "ethnicity": gettext_lazy("Ethnicity"),
    "immigration": gettext_lazy("Immigration"),
    "legal": gettext_lazy("Legal disputes"),
    "criminal": gettext_lazy("Criminal record"),
}
REACHES = {"none": gettext_lazy("Nothing"), "heard": gettext_lazy("What I told it"), "all": gettext_lazy("All of it")}
ROLES = {
    "wife": gettext_lazy("Wife"),
    "husband": gettext_lazy("Husband"),
    "partner": gettext_lazy("Partner"),
    "ex": gettext_lazy("Former partner"),
    "son": gettext_lazy("Son"),
    "daughter": gettext_lazy("Daughter"),
    "child": gettext_lazy("Child"),
    "mother": gettext_lazy("Mother"),
    "father": gettext_lazy("Father"),
    "parents": gettext_lazy("Parents"),
    "sister": gettext_lazy("Sister"),
    "brother": gettext_lazy("Brother"),
    "grandparent": gettext_lazy("Grandparent"),
    "grandchild": gettext_lazy("Grandchild"),
    "relative": gettext_lazy("Relative"),
    "friend": gettext_lazy("Friend"),
    "colleague": gettext_lazy("Colleague"),
    "dog": gettext_lazy("Dog"),
    "cat": gettext_lazy("Cat"),
    "pet": gettext_lazy("Pet"),
    "someone": gettext_lazy("Someone else"),
}
CATEGORIES = {
    "workflow": gettext_lazy("Ways of working"),
    "language": gettext_lazy("Language"),
    "ui": gettext_lazy("Appearance"),
    "format": gettext_lazy("Code, dates and units"),
}
KEYS = {
    "ui/theme": gettext_lazy("Theme"),
    "ui/font": gettext_lazy("Font"),
    "ui/layout": gettext_lazy("Spacing"),
    "ui/colorScheme": gettext_lazy("Contrast"),
    "language/language": gettext_lazy("My language"),
    "language/responseLanguage": gettext_lazy("Language of answers"),
    "format/codeIndent": gettext_lazy("Indent with"),
    "format/indentSize": gettext_lazy("Indent size"),
    "format/maxLineLength": gettext_lazy("Longest line"),
    "format/naming": gettext_lazy("Names in code"),
    "format/dateFormat": gettext_lazy("Dates"),
    "format/numberFormat": gettext_lazy("Numbers"),
    "format/units": gettext_lazy("Units"),
    "workflow/autoSave": gettext_lazy("Save automatically"),
    "workflow/confirmBeforeAction": gettext_lazy("Ask before acting"),
    "workflow/verbosity": gettext_lazy("Length of answers"),
}
VALUES = {
    "dark": gettext_lazy("Dark"),
    "light": gettext_lazy("Light"),
    "auto": gettext_lazy("Like my device"),
    "monospace": gettext_lazy("Monospace"),
    "sans-serif": gettext_lazy("Sans serif"),
    "serif": gettext_lazy("Serif"),
    "compact": gettext_lazy("Compact"),
    "spacious": gettext_lazy("Spacious"),
    "default": gettext_lazy("Usual"),
    "high-contrast": gettext_lazy("High"),
    "spaces": gettext_lazy("Spaces"),
    "tabs": gettext_lazy("Tabs"),
    "ISO8601": gettext_lazy("Year first (ISO)"),
    "US": gettext_lazy("Month first"),
    "EU": gettext_lazy("Day first"),
    "metric": gettext_lazy("Metric"),
    "imperial": gettext_lazy("Imperial"),
    "true": gettext_lazy("Yes"),
    "false": gettext_lazy("No"),
    "minimal": gettext_lazy("Short"),
    "normal": gettext_lazy("Medium"),
    "detailed": gettext_lazy("Detailed"),
}
LANGUAGES = {"en": "English", "zh": "中文", "zh-Hant": "繁體中文"} | {
    tag: str(about["name_local"]) for tag, about in LANG_INFO.items() if "-" not in tag and "name_local" in about
}
"""Each in its own words."""
INTENTS = {
    "code_generation": gettext_lazy("I ask for code"),
    "debugging": gettext_lazy("I ask for help with a bug"),
    "code_review": gettext_lazy("I ask for a code review"),
    "explanation": gettext_lazy("I ask for an explanation"),
    "writing": gettext_lazy("I ask for help with writing"),
    "translation": gettext_lazy("I ask for a translation"),
    "summarisation": gettext_lazy("I ask for a summary"),
    "recommendation": gettext_lazy("I ask for a recommendation"),
    "planning": gettext_lazy("I ask for a plan"),
    "advice": gettext_lazy("I ask for advice"),
    "lookup": gettext_lazy("I ask for a fact"),
    "calculation": gettext_lazy("I ask for a calculation"),
    "chat": gettext_lazy("I am just chatting"),
}


def key_name(name: str) -> str:
    return str(KEYS.get(name, name.partition("/")[2]))


def value_name(name: str, value: str) -> str:
    names = LANGUAGES if name.startswith("language/") else VALUES
    return str(names.get(value, value)) if name in KEYS else value


def setting_name(name: str, value: str) -> str:
    return _("%(key)s: %(value)s") % {"key": key_name(name), "value": value_name(name, value)}


def agent_name(name: str) -> str:
    """The pages' own agent is stored under its English name."""
    return pgettext("an agent's name", "Try it") if name == "Try it" else name


def role_of(subject: Subject) -> str:
    return subject.kind or str(ROLES.get(subject.role, ROLES["someone"]))


def name_of(subject: Subject) -> str:
    return subject.name or role_of(subject)


def is_bare_setting(memory: OpenMemory) -> bool:
    """It was set, so it has no words of anyone's."""
    return memory.content.setting is not None and memory.text == memory.content.setting.text


def condition_of(rule: Rule) -> str:
    parts = [
        _(" or ").join(str(INTENTS.get(intent, intent)) for intent in rule.intents),
        rule.topic and _("it is about “%(topic)s”") % {"topic": rule.topic},
        _("we have had %(number)d turns") % {"number": rule.min_turns} if rule.min_turns else "",
    ]
    return _("When %(conditions)s") % {"conditions": _(" and ").join(filter(None, parts))}


def wording_of(memory: OpenMemory) -> str:
    """Its own words, unless they are a bare setting, or a rule's instruction without its condition."""
    setting, rule = memory.content.setting, memory.content.rule
    if rule and rule.is_conditional and memory.text == rule.instruction:
        return _("%(condition)s: %(instruction)s") % {"condition": condition_of(rule), "instruction": memory.text}
    return setting_name(setting.name, setting.value) if setting and is_bare_setting(memory) else memory.text
