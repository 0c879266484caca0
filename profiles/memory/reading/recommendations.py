"""Settings that often go with one the person has. They are offered, and never applied."""

from dataclasses import dataclass, replace

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from profiles.access.reach import Access
from profiles.errors import Missing
from profiles.index.cache import index_of
from profiles.language.keys import Setting
from profiles.memory.writing.preferences import preferences_of


@dataclass(frozen=True)
class Recommendation:
    given: Setting
    setting: Setting
    reason: Promise

    @property
    def id(self) -> str:
        return f"{self.setting.category}.{self.setting.key}.{self.setting.value}"


RELATED = [
    Recommendation(Setting.named(*given), Setting.named(*offered), reason)
    for given, offered, reason in (
        (
            ("ui/theme", "dark"),
            ("ui/colorScheme", "high-contrast"),
            _("High contrast makes a dark theme easier to read."),
        ),
        (("ui/layout", "compact"), ("workflow/verbosity", "minimal"), _("Short answers suit a compact layout.")),
        (("workflow/verbosity", "minimal"), ("ui/layout", "compact"), _("A compact layout suits short answers.")),
        (("format/codeIndent", "spaces"), ("format/indentSize", "4"), _("Four spaces is the commonest indent.")),
        (("format/codeIndent", "tabs"), ("ui/font", "monospace"), _("Tabs line up in a monospace font.")),
        (("format/units", "metric"), ("format/dateFormat", "ISO8601"), _("ISO dates go with metric units.")),
        (
            ("workflow/autoSave", "true"),
            ("workflow/confirmBeforeAction", "true"),
            _("With autosave, a mistake is saved too."),
        ),
    )
]


def recommendations_of(access: Access) -> list[Recommendation]:
    held = {memory.content.setting for memory in preferences_of(access)}
    index, dismissed = index_of(access.profile), access.profile.details.dismissed
    return [
        each
        for each in RELATED
        if each.given in held and not index.group(each.setting.name) and each.id not in dismissed
    ]


def recommendation(access: Access, recommendation_id: str) -> Recommendation:
    for each in recommendations_of(access):
        if each.id == recommendation_id:
            return each
    raise Missing(_("There is no such recommendation."))


def dismiss(access: Access, recommendation_id: str) -> None:
    recommendation(access, recommendation_id)
    with access.for_writing().locked() as profile:
        profile.seal(replace(profile.details, dismissed=[*profile.details.dismissed, recommendation_id]))
        profile.save(update_fields=["sealed"])
