"""Random lives of one profile."""

from collections import Counter
from uuid import uuid4

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from consolidation.models import Run
from consolidation.running import consolidate
from profiles.errors import Conflict
from profiles.memory.history.undoing import can_undo, undo
from profiles.memory.privacy.deleting import delete
from profiles.memory.reading.memories import memories_of
from profiles.memory.writing.editing import Edit, edit
from profiles.memory.writing.remembering import remember
from profiles.models import Profile, Question, Rank

COMPATIBLE = {
    "hiking": ["I like hiking", "I really enjoy hiking", "I love hiking"],
    "coffee": ["I like coffee", "I love coffee"],
    "tea": ["I like tea", "I enjoy tea"],
    "dog": ["I have a dog"],
    "cat": ["I have a cat"],
}
SINGLE_VALUED = {
    "dark": ["I prefer dark mode", "I like the dark theme"],
    "light": ["I prefer light mode", "I like the light theme"],
    "Oslo": ["I live in Oslo", "I am based in Oslo"],
    "Porto": ["I live in Porto"],
}
MEANING = {text: meaning for meaning, texts in (COMPATIBLE | SINGLE_VALUED).items() for text in texts}
TEXTS = st.sampled_from(list(MEANING))
SCENES = st.sampled_from([None, None, "work"])
CHOICE = st.integers(0, 1000)


def meaning(memory):
    return MEANING[memory.text.rstrip(".")]


class Life(RuleBasedStateMachine):
    def __init__(self, agent):
        super().__init__()
        self.agent = agent.about(uuid4().hex)
        self.agent.note("I have a dog")
        self.facts = {"dog"}

    def held(self):
        return memories_of(self.agent.person())

    def active(self):
        return [memory for memory in self.held() if memory.is_active]

    def state(self):
        return {
            memory.id: (memory.content, memory.rank, memory.confidence, [quote.quote for quote in memory.evidence])
            for memory in self.active()
        }

    def run(self):
        run = consolidate(self.agent.access, trigger=Run.Trigger.API)
        assert run.errors == []
        return run

    def forget(self, *memories):
        """The person's own act may remove these facts, and no others."""
        self.facts -= set(map(meaning, memories)) - set(map(meaning, self.active()))

    def learn(self, *texts):
        self.facts |= {MEANING[text.rstrip(".")] for text in texts} & set(COMPATIBLE)

    @rule(text=TEXTS, scene=SCENES)
    def say(self, text, scene):
        self.learn(*(memory["text"] for memory in self.agent.say(text, scene=scene)))

    @rule(meant=st.sampled_from(list((COMPATIBLE | SINGLE_VALUED).values())), scene=SCENES)
    def note(self, meant, scene):
        for text in meant:
            try:
                remember(self.agent.access, text=text, scenes=frozenset(filter(None, [scene])))
            except Conflict:
                continue  # the words were deleted
            self.learn(text)

    @precondition(active)
    @rule(choice=CHOICE, text=TEXTS)
    def edit(self, choice, text):
        memory = pick(self.active(), choice)
        edit(self.agent.person(), memory.id, Edit(text=text))
        self.forget(memory)
        self.learn(text)

    @precondition(active)
    @rule(choice=CHOICE)
    def delete(self, choice):
        memory = pick(self.active(), choice)
        delete(self.agent.person(), memory.id)
        self.forget(memory)

    @rule(choice=CHOICE)
    def undo(self, choice):
        person = self.agent.person()
        if undoable := [memory for memory in self.held() if can_undo(person, memory)]:
            before = self.state()
            restored = undo(person, pick(undoable, choice).id)
            if restored.id in before:  # an edit, whose words go
                self.facts -= {MEANING[before[restored.id][0].text.rstrip(".")]} - set(map(meaning, self.active()))

    @rule()
    def consolidate_twice(self):
        self.run()
        version = self.agent.access.profile.version
        Run.objects.update(version=0)  # so that the second looks at everything again
        assert self.run().groups == []
        assert Profile.objects.get(id=self.agent.access.profile.id).version == version

    @rule()
    def consolidate_and_undo(self):
        before = self.state()
        groups = self.run().groups
        if any(group["outcome"] == "replaced" for group in groups):
            return  # two values of one key do not both come back
        for group in reversed(groups):
            first = next(memory for memory in self.held() if str(memory.id) == group["memories"][0])
            if group["outcome"] != "asked":
                undo(self.agent.person(), first.id)
        assert self.state() == before
        assert "merged" not in [group["outcome"] for group in self.run().groups]

    @precondition(active)
    @rule(choice=CHOICE, text=st.sampled_from(["I like coffee", "I have a cat"]))
    def edit_and_undo(self, choice, text):
        before, memory = self.state(), pick(self.active(), choice)
        if text != memory.text:
            edit(self.agent.person(), memory.id, Edit(text=text))
            undo(self.agent.person(), memory.id)
            assert self.state() == before

    @invariant()
    def no_compatible_fact_is_lost(self):
        assert self.facts <= set(map(meaning, self.active()))

    @invariant()
    def a_single_valued_key_has_one_value_a_scene(self):
        """What the person set stands beside what they say later, until they answer the question about it."""
        asked = Question.objects.filter(kind=Question.Kind.CONFLICT, answered_at=None)
        doubted = {*asked.values_list("rival_id", flat=True)}
        sure = [memory for memory in self.active() if not (memory.rank == Rank.SET and memory.id in doubted)]
        single = [memory for memory in sure if meaning(memory) in SINGLE_VALUED]
        values = {(memory.content.attribute, memory.content.scenes, meaning(memory)) for memory in single}
        assert set(Counter(value[:2] for value in values).values()) <= {1}


def pick(memories, choice):
    return sorted(memories, key=lambda memory: (memory.created_at, memory.said_at, memory.status))[
        choice % len(memories)
    ]


def test_a_life_in_which_the_person_contradicts_what_they_set(kim):
    life = Life(kim)
    life.edit(0, "I live in Porto")
    life.say("I live in Oslo", None)
    life.a_single_valued_key_has_one_value_a_scene()
    assert sorted(map(meaning, life.active())) == ["Oslo", "Porto"]


def test_random_lives(kim, seeded_likenesses):
    run_state_machine_as_test(lambda: Life(kim), settings=settings(max_examples=20, stateful_step_count=20))
