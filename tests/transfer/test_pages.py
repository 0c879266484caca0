import json

from profiles.memory.privacy.choices import set_privacy
from tests.transfer.files import claude_chat, waiting_files


def paste(client, text):
    return client.post("/privacy/import", {"pasted": text})


def test_pasted_text_waits_sealed(signed_in, kim):
    review = paste(signed_in, "Keeps axolotls").url
    [path] = waiting_files(kim.access)
    assert b"axolotls" not in path.read_bytes()
    assert "Keeps axolotls" in signed_in.get(review).text


def test_pasted_text_that_is_refused_stays_in_its_box(signed_in, kim):
    answer = paste(signed_in, "[01/02/2025] Keeps axolotls")
    assert (answer.status_code, waiting_files(kim.access)) == (422, [])
    assert "Line 1, date: The day or the month" in answer.text
    assert "Keeps axolotls</textarea>" in answer.text


def test_too_much_pasted_text_is_explained(signed_in):
    answer = paste(signed_in, "Keeps bees\n" * 400_000)
    assert (answer.status_code, "too much to paste" in answer.text) == (422, True)


def test_the_preview_shows_no_secret(signed_in):
    chat = claude_chat(("My password is Tulip-9981", "2025-03-02"))
    for file in (json.dumps(chat), "Keeps bees\n[2025-13-45] My password is Tulip-9981"):
        shown = signed_in.get(paste(signed_in, file).url).text
        assert ("My password" in shown, "Tulip" in shown) == (True, False)


def test_a_finished_import_can_be_sent_or_opened_again(signed_in, kim):
    review = paste(signed_in, "Saved memories\nKeeps bees").url
    progress = signed_in.post(review, {"ticked": [1]}).url
    for answer in (signed_in.get(progress), signed_in.get(review), signed_in.post(review, {"ticked": [1]})):
        assert "has finished" in answer.text
        assert "<strong>Line 1</strong>: This is a title" in answer.text
    assert (kim.texts(), waiting_files(kim.access)) == (["Keeps bees"], [])


def test_an_upload_that_is_gone_offers_another(signed_in):
    review = paste(signed_in, "Keeps bees").url
    signed_in.post(review, {"cancelled": ""})
    for address in (review, f"{review}/progress"):
        assert "File to import" in signed_in.get(address).text


def test_a_pause_stays_unless_the_person_ends_it(signed_in, kim):
    set_privacy(kim.person(), learning_paused=True)
    review = paste(signed_in, json.dumps(claude_chat(("I keep bees", "2025-03-02")))).url
    fields = {"ticked": [1], "sharing": "none"}
    assert "Nothing was imported" in signed_in.post(review, fields).text
    assert kim.access.profile.details.privacy.learning_paused
    signed_in.post(review, fields | {"resumed": ""})
    assert kim.texts() == ["I keep bees"]


def test_a_file_past_the_limit_can_be_unticked_to_fit(signed_in, kim, tune):
    tune(most_memories=1)
    review = paste(signed_in, "Keeps bees\nLikes figs").url
    answer = signed_in.post(review, {"ticked": [1, 2]})
    assert (answer.status_code, "limit of 1 memories" in answer.text) == (422, True)
    signed_in.post(review, {"ticked": [2]})
    assert kim.texts() == ["Likes figs"]
