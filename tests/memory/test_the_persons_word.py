"""Random lives in which things are said, withheld, resent, imported and restored. Nothing withheld reaches an agent."""

from uuid import uuid4

from django.db import transaction
from django.db.models import F
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from prefsite.operating.ledger_entries import Sequel
from prefsite.operating.replaying import replay
from profiles.learning.forgetting import clear, forget_about, forget_taught
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.reading.memories import memories_of
from profiles.memory.writing.editing import pause
from profiles.models import Profile, Retraction
from tests.transfer.files import post

SAID = {
    "ferret": "I keep ferrets. The ferrets chewed a cable this morning.",
    "bassoon": "I play the bassoon.",
    "orchid": "I grow orchids.",
    "gutter": "Spent Saturday clearing the gutter.",
    "kayak": "I own a kayak. Which wax is best for a kayak?",
    "vermeer": "Went to the Vermeer exhibition yesterday.",
}
PICK = st.integers(0, 100)


class Life(RuleBasedStateMachine):
    def __init__(self, agent, run_jobs):
        super().__init__()
        self.agent, self.run_jobs = agent.about(uuid4().hex), run_jobs
        self.agent.note("User likes tea")
        self.unsaid, self.said, self.withheld = list(SAID), [], set()
        self.export, self.backup, self.is_paused = None, None, False
        self.lost = set()
        """What a restore dropped was not there to be forgotten afterwards, so a resend may teach it."""

    def send(self, word, *, as_job=False, named=True):
        turns = [SAID[word], "I see.", "ok. " * 11 if as_job else "ok"]
        self.agent.chat(*turns, conversation_id=word if named else None)

    @precondition(lambda self: self.unsaid)
    @rule(pick=PICK, as_job=st.booleans())
    def say(self, pick, as_job):
        self.said.append(word := self.unsaid.pop(pick % len(self.unsaid)))
        self.send(word, as_job=as_job)
        if self.is_paused:
            self.withheld.add(word)

    @precondition(lambda self: self.said)
    @rule(pick=PICK, named=st.booleans())
    def resend(self, pick, named):
        self.send(self.said[pick % len(self.said)], named=named)

    @rule()
    def work(self):
        self.run_jobs()

    @rule()
    def pause_or_resume_learning(self):
        self.is_paused = set_privacy(self.agent.person(), learning_paused=not self.is_paused).learning_paused

    @precondition(lambda self: self.said)
    @rule(pick=PICK, for_good=st.booleans())
    def take_back(self, pick, for_good):
        word = self.said[pick % len(self.said)]
        if for_good:
            forget_about(self.agent.person(), word)
            self.withheld.add(word)
        for memory in memories_of(self.agent.person()):
            if word in memory.text and memory.is_active:
                pause(self.agent.person(), memory.id)
                self.withheld.add(word)

    @precondition(lambda self: self.said)
    @rule(pick=PICK)
    def ask_to_forget(self, pick):
        self.withheld.add(word := self.said[pick % len(self.said)])
        self.agent.say(f"Forget about my {word}")

    @rule(only_the_agents=st.booleans())
    def clear(self, only_the_agents):
        person = self.agent.person()
        if only_the_agents:
            forget_taught(person, self.agent.agent.id)
        else:
            clear(person)
        self.withheld.update(self.said)

    @rule()
    def export_or_import(self):
        if self.export:
            post(self.agent, self.export)
        else:
            self.export = self.agent.exported()

    @rule()
    def back_up_or_restore(self):
        if not self.backup:
            Retraction.objects.all().delete()
            self.backup = transaction.savepoint()
            return
        sequel = Sequel()
        for entry in Retraction.objects.values_list("entry", flat=True):
            sequel.add(entry)
        transaction.savepoint_rollback(self.backup)
        Profile.objects.update(generation=F("generation") + uuid4().int % 10**6 + 1)
        replay(sequel)
        self.backup, held = None, self.agent.exported().lower()
        self.lost |= {word for word in self.said if word not in held} - self.withheld

    @invariant()
    def nothing_withheld_is_told(self):
        if self.withheld or self.lost:
            told = (self.agent.exported() + self.agent.context("What do you know about me?")["prompt"]).lower()
            taught_again = {word for word in self.lost if word in told}
            self.lost, self.withheld = self.lost - taught_again, self.withheld - taught_again
            assert [word for word in self.withheld if word in told] == []


def test_no_withheld_word_ever_reaches_an_agent(kim, run_jobs, tune):
    tune(clauses_at_once=10)
    quick = settings(max_examples=15, stateful_step_count=12, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(lambda: Life(kim, run_jobs), settings=quick)
