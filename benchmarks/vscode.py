"""VS Code, from a key going down to its ghost entering the page.

The keys are pressed by vscode-client/measure/key-to-ghost.spec.ts, with the tests' own fixtures.
"""

import json
import os
import shutil
from collections.abc import Iterator

from benchmarks.inputs import Inputs
from benchmarks.processes import CI_CACHE, REPOSITORY, run
from benchmarks.rows import Figure, Row, typical

_CLIENT = REPOSITORY / "vscode-client"


def rows(inputs: Inputs) -> Iterator[Row]:
    has_editor = any(CI_CACHE.glob("code-server-*/code-server"))
    if not (has_editor and shutil.which("chromium") and (_CLIENT / "node_modules").is_dir()):
        yield Row("key to ghost", "", needs="what `.ci/vscode` installs")
        return
    small, large, _ = inputs.documents().items()
    job, results = inputs.scratch / "vscode-job.json", inputs.scratch / "vscode-results.json"
    keys = inputs.scale.rounds + 5
    job.write_text(json.dumps({"keys": keys, "files": [small, large], "results": str(results)}))
    os.environ["FORESAY_BENCHMARK"] = str(job)
    run("npm", "run", "package", cwd=_CLIENT)
    run("npm", "run", "measure", "--", "key-to-ghost", cwd=_CLIENT)
    for place, times in json.loads(results.read_text()).items():
        yield Row("key to ghost", place, [typical(times), Figure("worst", max(times), "seconds")])
