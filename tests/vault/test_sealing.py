from uuid import UUID, uuid4

import pytest
from django.db.models import F
from hypothesis import given
from hypothesis import strategies as st

from profiles.index.cache import close
from profiles.models import Memory, Profile
from profiles.vault.sealing import BrokenSeal, Key

PLACE = {"owner": uuid4(), "label": "memory", "row": uuid4()}
KEY = Key.generate()


@given(st.binary())
def test_what_is_sealed_opens(value):
    assert KEY.open(KEY.seal(value, **PLACE), **PLACE) == value


@given(st.integers(0, 32))
def test_a_changed_or_cut_value_does_not_open(position):
    sealed = bytearray(KEY.seal(b"figs", **PLACE))
    with pytest.raises(BrokenSeal):
        KEY.open(bytes(sealed[:position]), **PLACE)
    sealed[position] ^= 1
    with pytest.raises(BrokenSeal):
        KEY.open(bytes(sealed), **PLACE)


@pytest.mark.parametrize("elsewhere", [{"owner": uuid4()}, {"label": "evidence"}, {"row": uuid4()}])
def test_a_value_opens_only_in_its_own_place(elsewhere):
    with pytest.raises(BrokenSeal):
        KEY.open(KEY.seal(b"figs", **PLACE), **PLACE | elsewhere)


def test_equal_values_are_sealed_differently():
    assert KEY.seal(b"figs", **PLACE) != KEY.seal(b"figs", **PLACE)


def test_the_stored_format_stays_readable():
    place = {"owner": UUID(int=1), "label": "memory", "row": UUID(int=2)}
    key = Key(bytes(range(32)))
    assert (
        key.open(bytes.fromhex("0111a97a08ec532cdcfb9e6ce01e2f0e834c07c01f236c6fd7385715cadb017479"), **place)
        == b"figs"
    )
    assert key.digest("person", "kim") == "0f1e917c35bc66d56f9d0505c561685ec686d53b"


def test_a_value_moved_to_another_row_does_not_open_and_takes_nothing_with_it(kim, caplog):
    figs, bees = kim.note("User likes figs"), kim.note("User keeps bees")
    Memory.objects.filter(id=bees["id"]).update(sealed=Memory.objects.get(id=figs["id"]).sealed)
    close(kim.access.profile)
    assert kim.texts() == ["User likes figs"]
    assert bees["id"] in caplog.text


def test_a_row_moved_to_another_person_does_not_open(kim):
    lee = kim.about("lee")
    figs, _ = kim.note("User likes figs"), lee.note("User keeps bees")
    Memory.objects.filter(id=figs["id"]).update(profile=lee.access.profile, version=9)
    Profile.objects.update(version=F("version") + 9)
    assert lee.texts() == ["User keeps bees"]


def test_a_key_moved_to_another_person_does_not_unwrap(kim):
    lee = kim.about("lee")
    kim.say("Hello"), lee.say("Hello")
    profile = lee.access.profile
    profile.wrapped_key = kim.access.profile.wrapped_key
    with pytest.raises(BrokenSeal):
        profile.unwrap()
