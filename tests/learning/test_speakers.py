ADVICE = "I recommend the Kinto tahini from the corner shop, and baking it at 180 degrees for 20 minutes."


def says(name, text):
    return {"role": "user", "name": name, "content": text}


def assistant(text):
    return {"role": "assistant", "name": "helper", "content": text}


def post(api, *messages, **fields):
    return api.call("POST", "/conversations", {"messages": messages, **fields})


def test_each_person_of_a_group_is_taught_only_their_own_turns(kim):
    group = [says("ines", "I live in Ghent"), says("bruno", "I am allergic to sesame"), says(None, "I keep bees")]
    for name in ("ines", "bruno"):
        post(kim.about(name), *group, speaker=name)
    assert kim.about("ines").texts() == ["I live in Ghent"]
    assert kim.about("bruno").texts() == ["I am allergic to sesame"]


def test_one_name_needs_no_speaker(kim):
    post(kim, says("ines", "I live in Ghent"), assistant("Nice."), says(None, "I keep bees"))
    assert kim.texts() == ["I keep bees", "I live in Ghent"]


def test_a_speaker_whose_turns_have_no_name_is_not_the_guest(kim):
    post(kim, says(None, "I keep bees"), says("bruno", "I live in Porto"), speaker="kim")
    assert kim.texts() == ["I keep bees"]


def test_a_pronoun_does_not_reach_back_over_someone_elses_turn(kim):
    talk = [
        says("ines", "I have a son called Leo"),
        says("bruno", "My brother is coming"),
        says("ines", "He has asthma"),
    ]
    post(kim, *talk, speaker="ines")
    assert not any("Leo" in text and "asthma" in text for text in kim.texts())


def test_a_reply_is_noted_only_for_the_one_who_got_it(kim):
    group = [says("ines", "Hello"), says("bruno", "What should I cook?"), assistant(ADVICE), says("ines", "Bye")]
    for name in ("ines", "bruno"):
        post(kim.about(name), *group, speaker=name)
    assert "Kinto" in kim.about("bruno").exported()
    assert "Kinto" not in kim.about("ines").exported()
