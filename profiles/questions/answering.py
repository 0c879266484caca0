"""What each answer does."""

from dataclasses import replace
from datetime import timedelta
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.conf import tuning
from profiles.errors import Invalid, Missing
from profiles.index.opened import OpenMemory
from profiles.language.keys import Setting
from profiles.language.rules import Rule
from profiles.memory.history.undoing import withdraw_edit
from profiles.memory.history.verdicts import count_verdict
from profiles.memory.privacy.deleting import delete_all
from profiles.memory.writing.admission import admit
from profiles.memory.writing.asking import ASKED, mark_answered
from profiles.memory.writing.editing import confirmed
from profiles.memory.writing.preferences import draft_preference
from profiles.memory.writing.remembering import note_origin
from profiles.memory.writing.rules import draft_rule
from profiles.memory.writing.settling import keep_rest, place, settle, supersede
from profiles.memory.writing.their_language import in_their_language
from profiles.memory.writing.writer import Writer, writing
from profiles.models import Action, Question, Reason, Status, Tally
from profiles.questions.listing import OpenQuestion, questions_of
from profiles.questions.wording import subject_of

Kind = Question.Kind


def answer(access: Access, question_id: UUID, choice: str) -> OpenQuestion:
    question = _find(access, question_id)
    if choice not in question.choices:
        raise Invalid("choice", _("Must be one of: %(choices)s.") % {"choices": ", ".join(question.choices)})
    with in_their_language(access):
        wish = _wish(access, question, choice)
    with writing(access) as writer:
        question, row = _find(writer.access, question_id), Question.objects.filter(id=question_id)
        if choice == "later":
            row.update(due_at=timezone.now() + timedelta(days=tuning().later_days))
            return question
        row.update(answer=choice, answered_at=timezone.now())
        memories = [writer.find(memory.id) for memory in question.memories]
        if wish:
            settle(writer, admit(writer, wish), reason=Reason.ANSWER)
        elif question.kind == Kind.CONFLICT:
            _settle_conflict(writer, *memories, choice=choice)
            if choice in ("no", "both"):
                writer.count_act(ASKED, row.get().chance, was_rejected=True)
        elif question.kind != Kind.GAP:
            _settle_doubt(writer, *memories, kind=question.kind, choice=choice)
    return question


def _find(access: Access, question_id: UUID) -> OpenQuestion:
    for question in questions_of(access):
        if question.id == question_id:
            return question
    raise Missing(_("There is no such open question."))


def _wish(access: Access, question: OpenQuestion, choice: str) -> OpenMemory | None:
    """The new memory that a choice of style makes."""
    origin = note_origin(access, confidence=tuning().stated_confidence)
    if question.kind == Kind.STYLE and choice != "later":
        return draft_preference(
            access, Setting("workflow", "verbosity", "minimal" if choice == "short" else choice), origin
        )
    if question.kind == Kind.ORDER and choice != "later":
        instruction = (
            _("Give the code first, then explain it")
            if choice == "code_first"
            else _("Explain the idea first, then give the code")
        )
        return draft_rule(access, Rule(instruction, intents=("code_generation", "debugging")), origin)
    if question.kind == Kind.GAP and choice == "yes":
        subjects = dict(zip(("new", "known"), map(subject_of, question.memories), strict=True))
        return draft_rule(
            access, Rule(_("Explain %(new)s by comparing it with %(known)s") % subjects, topic=subjects["new"]), origin
        )
    return None


def _settle_conflict(writer: Writer, new: OpenMemory, old: OpenMemory, *, choice: str) -> None:
    for memory in {"both": (old, new), "no": (old,)}.get(choice, (new,)):
        winner = writer.save(_confirmed(writer, memory), Action.CONFIRMED, Reason.ANSWER)
    if choice in ("no", "both"):
        mark_answered(writer.profile, new, old)
    else:
        keep_rest(writer, old, new)
    if choice != "both":
        supersede(writer, new if choice == "no" else old, winner, Reason.ANSWER)


def _settle_doubt(writer: Writer, memory: OpenMemory, *, kind: str, choice: str) -> None:
    if (choice == "yes") != (kind == Kind.FORGET):
        place(writer, replace(_confirmed(writer, memory), status=Status.ACTIVE), Action.CONFIRMED, Reason.ANSWER)
    elif kind in (Kind.REVIEW, Kind.UNHELPFUL):
        writer.save(replace(memory, status=Status.FADED), Action.FADED, Reason.ANSWER)
    elif kind == Kind.CONSENT and (withdrawn := withdraw_edit(writer, memory)):  # an agent reworded it
        delete_all(writer, [withdrawn], sparing=[memory.id])
        Question.objects.filter(memory_id=memory.id, kind=kind).delete()  # so that its next rewording is asked about
    else:  # deleted, so that it is not proposed again
        delete_all(writer, [memory])


def _confirmed(writer: Writer, memory: OpenMemory) -> OpenMemory:
    count_verdict(writer, memory, Tally.Verdict.CONFIRMED)
    sure = confirmed(memory, by_person=writer.access.by_person)
    return replace(sure, status=Status.PAUSED) if memory.status == Status.PAUSED else sure
