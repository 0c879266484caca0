"""Import a file of many people's memories, each under the id that the file gives."""

from collections import Counter
from collections.abc import Callable

from django.utils.translation import gettext as _

from profiles.access.reach import as_agent
from profiles.errors import Refusal
from profiles.models import Agent
from profiles.transfer.archives import Opener
from profiles.transfer.faults import BrokenFile
from profiles.transfer.importing import keep, left_out
from profiles.transfer.omissions import Omissions
from profiles.transfer.reading import items_in
from profiles.transfer.reports import Report, Tally
from profiles.transfer.surveying import Choice, user_id_of


def import_everyone(agent: Agent, opener: Opener, progress: Callable[[int, int], object]) -> Report:
    """Reads the file to its end first. Run again, it passes over what it has imported."""
    omissions, name = Omissions(), ""
    people = Counter(user_id_of(item) for _name, item in items_in(opener, omissions))
    if not any(people):
        raise BrokenFile(_("The file names no user ids. Import it for one person."))
    tally = Tally.of(omissions)
    for done, (name, item) in enumerate(items_in(opener), 1):  # noqa: B007
        try:
            tally.add(keep(as_agent(agent, user_id_of(item)).for_writing(), item, Choice()))
        except Refusal as refusal:  # the id is unusable, or this person was erased, is full or has revoked the agent
            tally.add(left_out(item, refusal.message, refused=1))
        progress(done, people.total())
    return tally.report(name)
