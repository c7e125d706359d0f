import os
import re
import subprocess
import sys
from pathlib import Path


def test_the_tutorials_commands_do_what_it_says(repo, tmp_path):
    blocks = re.findall(r"```sh\n(.*?)```", (repo / "docs/tutorial.md").read_text(), re.DOTALL)
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    run = subprocess.run(["bash", "-ec", "".join(blocks)], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert re.search(r"^go_to .*kitchen  \[place: kitchen\]$", run.stdout, re.MULTILINE)
    assert re.search(r"^not sure .*Hamlet$", run.stdout, re.MULTILINE)
    assert "battery" in (tmp_path / "report.html").read_text()
