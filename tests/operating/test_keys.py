import re
from io import StringIO

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from prefsite.operating.rotation import keys_in_use
from profiles.models import Installation, Profile
from profiles.vault import master

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def old(kim, settings, tmp_path):
    """The name of the master key, in a folder of this test's own."""
    settings.PREFSITE_KEYS = tmp_path
    Installation.objects.all().delete()
    Installation.key.cache_clear()
    kim.say("I keep bees")
    yield master.names()[0]
    Installation.key.cache_clear()


def run(*arguments):
    call_command(*arguments, stdout=(out := StringIO()))
    return out.getvalue()


def test_an_old_key_is_kept_until_it_is_retired(kim, old, tmp_path):
    with pytest.raises(CommandError, match="is the current master key"):
        run("retire_key", old, "--yes")
    master.add()
    with pytest.raises(CommandError, match="still wraps 2"):
        run("retire_key", old, "--yes")
    assert "Rewrapped 2" in run("rotate_key", "--finish")
    new = master.names()[0]
    assert run("keys").split()[-8:] == [new, "current", "wraps", "2", old, "old", "wraps", "0"]
    with pytest.raises(CommandError, match="cannot be restored without it"):
        run("retire_key", old)
    run("retire_key", old, "--yes")
    with pytest.raises(CommandError, match="no master key called"):
        run("retire_key", old)
    assert (master.names(), kim.say("I keep bees")[0]["change"]) == ([new], "reinforced")
    assert (tmp_path / "master.key").stat().st_mode & 0o777 == 0o600


def test_a_profile_read_earlier_writes_back_neither_its_old_wrapping_nor_an_erased_key(kim):
    stale = kim.access.profile
    run("rotate_key")
    stale.save()
    assert keys_in_use() == {master.names()[0]: 2}
    kim.call("DELETE")
    stale.save()
    run("rotate_key")
    assert bytes(Profile.objects.get().wrapped_key) == b""


def test_a_damaged_key_is_named_and_holds_up_no_other(kim, old):
    kim.about("lee").say("I play the cello")
    Profile.objects.filter(id=kim.access.profile.id).update(wrapped_key=b"damaged")
    with pytest.raises(CommandError, match=str(kim.access.profile.id)):
        run("rotate_key")
    assert keys_in_use() == {master.names()[0]: 2, old: 1}


@pytest.mark.parametrize("in_a_file", [True, False])
def test_an_operator_who_keeps_the_keys_is_told_how(kim, old, settings, tmp_path, monkeypatch, in_a_file):
    file = (tmp_path / "master.key").rename(tmp_path / "kept.key")
    settings.PREFSITE_MASTER_KEY = entry = file.read_text()
    if in_a_file:
        monkeypatch.setenv("PREFSITE_MASTER_KEY_FILE", str(file))
    with pytest.raises(CommandError, match="Put this new one first") as told:
        run("rotate_key")
    new = re.search(r"\w+:\S{44}", str(told.value))[0]
    if in_a_file:
        file.write_text(f"{new},{entry}")
    else:
        settings.PREFSITE_MASTER_KEY = f"{new},{entry}"
    run("rotate_key", "--finish")
    assert keys_in_use() == {new.partition(":")[0]: 2}
    assert "you can take it out" in run("retire_key", old, "--yes")
    assert (old in master.names(), (tmp_path / "master.key").exists()) == (True, False)


def test_two_keys_of_one_name_are_refused(old, settings, tmp_path):
    settings.PREFSITE_MASTER_KEY = f"{old}:{'A' * 43}=,{(tmp_path / 'master.key').read_text()}"
    with pytest.raises(ImproperlyConfigured, match="have one name"):
        master.names()
