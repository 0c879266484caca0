"""Join a guest's profile to that of the person who has signed up. The stricter choice of the two holds.

The guest is frozen, exported, imported as the person's own export would be, and erased. Each step is safe to repeat.

Memories are settled as in an import. Notes, conversations, transcripts, questions, corrections and the access log
become the person's, as does a habit of a kind that they lack. The guest's sign-ins, tokens and apps end. A grant that
the guest never widened does narrow the person's.
"""

from dataclasses import replace
from uuid import UUID

from django.utils.translation import gettext as _

from profiles.access.reach import DEFAULT_GRANT, Access, as_system, erased, for_joining
from profiles.access.retractions import Retracted, record, record_choices, unrecorded
from profiles.errors import Conflict, Invalid, Refusal
from profiles.index.notes import OpenNote
from profiles.jobs.queue import enqueue, handles
from profiles.memory.privacy.erasing import erase
from profiles.memory.privacy.forget_requests import TEACHING_JOBS
from profiles.memory.privacy.gate import conversation_digest
from profiles.memory.writing.lines import Line, recent, save_line
from profiles.memory.writing.writer import Writer, writing
from profiles.models import Agent, Disclosure, Fingerprint, Job, Profile, Reason
from profiles.models.details import Details, Grant, Privacy, is_among
from profiles.transfer.document import Settings
from profiles.transfer.export import export
from profiles.transfer.faults import at
from profiles.transfer.formats import prefsite
from profiles.transfer.importing import keep
from profiles.transfer.joining_consent import heed_guest, heed_person
from profiles.transfer.joining_rows import counterparts
from profiles.transfer.restoring import agent_named, id_here
from profiles.transfer.settings import differences, restore_settings
from profiles.transfer.surveying import Choice

JOB = "join"
MOST_GUESTS = 20
"""Every write is checked against what each of them deleted."""
LESS_IS_STRICTER = ("transcript_days", "note_days", "keeps_lines")


def join(access: Access, guest: Access) -> None:
    """Leaves the guest's id erased. One that is erased already, or was never seen, brings nothing."""
    access.require_portal()
    if guest.profile.lookup == access.profile.lookup:
        raise Invalid("guest", _("A person cannot be joined to themselves."))
    if access.profile.erased_at:
        raise erased()
    if guest.profile.has_memory:
        _begin(access.enrolled(), guest.profile.id)
        _finish(guest.profile.id)
    elif not guest.profile.erased_at:
        erase(guest)


def join_again(person: Profile, guest: Profile) -> None:
    """For a restore, which has replayed the choices that the first join led to, and goes on to erase the guest."""
    with writing(for_joining(person)) as writer:
        details = writer.profile.details
        others = {key: count for key, count in details.guests.items() if key != guest.key.hashing.hex()}
        writer.profile.seal(replace(details, guests=others))
        writer.profile.save(update_fields=["sealed"])
        guest.joining = person.id
        guest.save(update_fields=["joining"])
    _leave_out_unwanted(guest)
    _move(_person_of(guest), Profile.objects.get(id=guest.id))


def resume_joining() -> None:
    """Those that a kill interrupted."""
    for guest in Profile.objects.filter(joining__isnull=False):
        enqueue(JOB, guest)


@handles(JOB)
def finish_queued(job: Job) -> None:
    _finish(job.profile_id)


def _begin(portal: Access, guest_id: UUID) -> None:
    """From here on the guest takes no write, so none is lost between its export and its erasure."""
    with writing(for_joining(portal.profile)) as writer:
        guest = Profile.objects.select_for_update().get(id=guest_id)
        if guest.erased_at or guest.joining == writer.profile.id:
            return
        if guest.joining or Profile.objects.filter(joining=guest.id).exists():
            raise Conflict(_("This guest is part of another join, which has not finished."))
        if Job.objects.filter(profile=guest, kind__in=TEACHING_JOBS, due_at__isnull=False).exists():
            raise Conflict(_("What this guest said is still being learnt. Try again when that job has finished."))
        guest.joining = writer.profile.id
        guest.save(update_fields=["joining"])
        heed_guest(writer, guest)
        entry = Disclosure(profile=writer.profile, agent=portal.agent, route=Disclosure.Route.JOIN)
        entry.seal({})
        entry.save(force_insert=True)


def _finish(guest_id: UUID) -> None:
    if not (guest := Profile.objects.filter(id=guest_id, joining__isnull=False).first()):
        return
    try:
        # First, so that nothing of the guest's is ever held under a looser choice.
        _take_stricter_choices(_person_of(guest), guest)
        _leave_out_unwanted(guest)
        _move(_person_of(guest), Profile.objects.get(id=guest_id))
    except Refusal:  # such as the limit on memories. The guest stays, and must be able to delete again
        Profile.objects.filter(id=guest_id).update(joining=None)
        raise
    erase(as_system(guest))


def _person_of(guest: Profile) -> Access:
    return for_joining(Profile.objects.get(id=str(guest.joining)))


def _take_stricter_choices(person: Access, guest: Profile) -> None:
    """Unlike an import, this may shorten what is kept. But a mere default of the guest's deletes nothing."""
    agents = Agent.objects.filter(owner=None).values_list("id", flat=True)
    grants = {agent: _guests_grant(str(agent), guest.details, person.profile.details) for agent in agents}
    choices = Settings(privacy=guest.details.privacy, grants=grants, revoked=guest.revoked)
    spans = (each for each in differences(person, choices) if each.field in LESS_IS_STRICTER)
    chosen = (each for each in spans if each.in_file != getattr(Privacy(), each.field))
    restore_settings(person, choices, {each.name: each.in_file < each.held for each in chosen})


def _guests_grant(agent_id: str, guest: Details, person: Details) -> Grant:
    """A scene that either barred is barred under each of its names, since only one of them may have renamed it."""
    guests, persons = (each.grants.get(agent_id, DEFAULT_GRANT) for each in (guest, person))
    barred = {*guests.barred_scenes, *persons.barred_scenes}
    for names in (*guest.renamed_scenes.items(), *person.renamed_scenes.items()):
        if any(is_among(name, barred) for name in names):
            barred.update(names)
    return replace(guests, barred_scenes=sorted(barred))


def _leave_out_unwanted(guest: Profile) -> None:
    """Before the import, which would lift a deletion as any write of the person's does."""
    person, access = _person_of(guest), for_joining(guest)
    with access.locked(even_erased=True) as profile, unrecorded():
        writer = Writer(access, profile, None)
        heed_person(writer, person.profile)
        writer.close()


def _move(person: Access, guest: Profile) -> None:
    if guest.erased_at or guest.key.hashing.hex() in person.profile.details.guests:
        return
    exported = export(for_joining(guest))
    # A conversation is found by a keyed hash of its id, and the key is now another.
    names = {line.lookup: line.talk.conversation_id for line in recent(guest, None)}
    names |= {note.conversation: note.conversation_id for note in exported.notes}
    lookups = {lookup: conversation_digest(person, name) for lookup, name in names.items() if name}
    document = exported.model_dump(mode="json", exclude={"access_log"})
    for part in ("conversations", "notes", "requests", "transcripts"):
        for each in document[part]:
            each["conversation"] = lookups.get(each["conversation"], each["conversation"])
    with at("guest"):
        items = prefsite.read(document)
    for item in items:
        if not isinstance(item, Settings):
            keep(person, item, Choice())

    # The rest is what no export holds.
    with writing(person) as writer:
        held = Writer(for_joining(guest), guest, None)
        _tie_to_conversations(writer, held, lookups)
        _move_log(writer, held, lookups)
        _move_tombstones(writer, guest)
        became = counterparts(writer, held, lookups)
        record(Retracted.JOINED, writer.profile, guest=str(guest.id), guest_lookup=guest.lookup, became=became)


def _tie_to_conversations(writer: Writer, guest: Writer, lookups: dict[str, str]) -> None:
    """So that deleting a conversation by its id still takes what it taught."""
    occasions = {(quote.quote, quote.said_at): quote.occasion for memory in guest.all() for quote in memory.evidence}
    for memory in writer.all():
        evidence = tuple(
            replace(quote, occasion=lookups.get(occasion, occasion))
            if quote.occasion == Reason.IMPORT and (occasion := occasions.get((quote.quote, quote.said_at)))
            else quote
            for quote in memory.evidence
        )
        if evidence != memory.evidence:
            writer.save(replace(memory, evidence=evidence))
    names = {lookups.get(line.lookup): line.talk.conversation_id for line in recent(guest.profile, None)}
    for line in recent(writer.profile, None):
        if not line.talk.conversation_id and (name := names.get(line.lookup)):
            save_line(writer.profile, replace(line, talk=replace(line.talk, conversation_id=name)))


def _move_log(writer: Writer, guest: Writer, lookups: dict[str, str]) -> None:
    """Each entry then names what the guest's memories, notes and lines have become here."""
    became: dict[str, dict[str, str | int]] = {}
    twins = {memory.text: memory for memory in writer.all() if not memory.successor_id}
    for memory in guest.all():
        if here := writer.get(id_here(writer.profile.id, memory.id, memory.revision)):
            became[str(memory.id)] = {"id": str(here.id)}
        elif twin := twins.get(memory.text):
            became[str(memory.id)] = {"id": str(twin.id), "revision": twin.revision}
    said = {each.text: str(each.id) for each in _notes_and_lines(writer)}
    became |= {str(each.id): {"id": said[each.text]} for each in _notes_and_lines(guest) if each.text in said}
    for row in Disclosure.objects.filter(profile=guest.profile).select_related("agent"):
        payload = row.open_or_report(guest.profile) or {}
        if row.agent and row.agent.owner_id:  # the guest's own tokens end with the guest
            row.agent = agent_named(writer, row.agent.name)
        row.profile, row.conversation = writer.profile, lookups.get(row.conversation, row.conversation)
        row.served = [each | became.get(each["id"], {}) for each in row.served]
        row.seal(payload)
        row.save()


def _notes_and_lines(writer: Writer) -> list[OpenNote | Line]:
    return [*writer.notes(), *recent(writer.profile, None, with_words=True)]


def _move_tombstones(writer: Writer, guest: Profile) -> None:
    """A hash cannot be made again under another key, so the part of the guest's key that hashes comes with them."""
    profile, marks = writer.profile, Fingerprint.objects.filter(profile=guest)
    record(Retracted.DELETED, profile, memories=[], tombstones=[*marks.values_list("digest", flat=True)])
    marks.update(profile=profile)
    guests = profile.details.guests | guest.details.guests | {guest.key.hashing.hex(): guest.details.clearings}
    profile.seal(replace(profile.details, guests=dict([*guests.items()][-MOST_GUESTS:])))
    profile.save(update_fields=["sealed"])
    record_choices(profile)
