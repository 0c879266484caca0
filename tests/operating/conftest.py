import pytest


@pytest.fixture
def ledger_folder(settings, tmp_path):
    settings.PREFSITE_LEDGER = tmp_path
    return tmp_path
