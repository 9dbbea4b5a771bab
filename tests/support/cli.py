"""Runs the installed command, as a user does."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

PROGRAM = Path(sys.executable).with_name("skillevaluator")


def run(*arguments, env=None, cwd=None, timeout=600):
    """Returns the finished process; `.output` is its stdout and stderr together."""
    command = [PROGRAM, *map(str, arguments)]
    environment = {**os.environ, **{name: str(value) for name, value in (env or {}).items()}}
    done = subprocess.run(command, env=environment, cwd=cwd, capture_output=True, text=True, timeout=timeout)
    done.output = done.stdout + done.stderr
    return done


def heed_interrupts():
    """For a child's `preexec_fn`, since SIGINT is ignored where tests run in the background."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def json_report(folder):
    """The newest JSON report at the top of an output folder."""
    reports = [path for path in Path(folder).glob("skillevaluator-*.json") if not path.name.endswith(".sarif.json")]
    return json.loads(max(reports).read_text())
