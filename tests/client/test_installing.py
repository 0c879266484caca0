"""The client alone, in an empty environment. pip fetches its dependencies, so only CI does it."""

import os
import re
import subprocess
import sys
import venv

import pytest

from tests.servers import ROOT

pytestmark = pytest.mark.skipif(
    not os.environ.get("PREFSITE_TEST_EVERYTHING"), reason="PREFSITE_TEST_EVERYTHING is not set"
)


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT / "client"], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}#subdirectory=client"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_client_learns_and_recalls_without_the_server_package(tmp_path, monkeypatch, person, source):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create(tmp_path / "venv", symlinks=True)
    python = tmp_path / "venv/bin/python"
    install = ["install", "-q", "--no-compile", "-c", ROOT / "constraints.txt", source(tmp_path)]
    subprocess.run([sys.executable, "-m", "pip", "--python", python, *install], check=True)
    code = re.search(r"```python\n(.*?)```", (ROOT / "client/README.md").read_text(), re.DOTALL)[1]
    script = code.replace('"kim"', repr(person.user))
    assert "vegan" in subprocess.check_output([python, "-c", script], cwd=tmp_path, text=True)
    [packages] = tmp_path.glob("venv/lib/*/site-packages")
    assert (packages / "prefsite_client/py.typed").exists()
    assert not {"django", "prefsite", "numpy", "openai"} & {each.name for each in packages.iterdir()}
