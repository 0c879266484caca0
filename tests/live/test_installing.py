"""The main job from an installed copy. Each install takes a minute, so only CI does it."""

import os
import re
import subprocess
import sys

import pytest

from tests.servers import ROOT, Server

pytestmark = pytest.mark.skipif(
    not os.environ.get("PREFSITE_TEST_EVERYTHING"), reason="PREFSITE_TEST_EVERYTHING is not set"
)


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_does_the_main_job(tmp_path, source):
    scripts = tmp_path / "venv/bin"
    subprocess.run([sys.executable, "-m", "venv", scripts.parent], check=True)
    subprocess.run(
        [scripts / "pip", "install", "-q", "--no-compile", "-c", ROOT / "constraints.txt", source(tmp_path)], check=True
    )
    with Server(tmp_path, command=[scripts / "prefsite"]) as server:
        kim = server.agent()
        kim.say("I'm vegan. 我对花生过敏。")
        assert "vegan" in kim.context("Where should I eat tonight?")["prompt"]
        page = kim.http.get(server.first_link()).text
        assets = re.findall(r'"(/static/[^"]+)"', page)
        assert "Create account" in page
        assert "登录" in kim.http.get(f"{server.url}/accounts/login/", headers={"Accept-Language": "zh-CN"}).text
        assert len(assets) >= 4
        assert {kim.http.get(server.url + asset).status_code for asset in assets} == {200}
