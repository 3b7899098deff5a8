import subprocess
import sys
from pathlib import Path

TEXT = "The third thing was the third example. The JSON thing worked."


def test_the_counts_are_those_of_the_text(result, model_of):
    summary = result("summary", "--model", model_of(TEXT, "--order", "3"), "-k", "3")
    commonest = [[(row["text"], row["count"]) for row in rows] for rows in summary["commonest"]]
    assert commonest == [
        [("the", 3), ("thing", 2), ("third", 2)],
        [("the third", 2), ("JSON thing", 1), ("the JSON", 1)],
        [("JSON thing worked", 1), ("the JSON thing", 1), ("the third example", 1)],
    ]
    assert (summary["order"], summary["words"], summary["marks"]) == (3, 7, 2)
    assert summary["bytes"] == Path("model").stat().st_size
    assert summary["sources"] == [{"name": "compiled.txt", "weight": 1, "characters": len(TEXT)}]
    assert summary["tables"] == [{"name": "general", "tokens": 14, "ngrams": [12, 12, 12]}]


def test_the_shipped_model_is_described_for_people(printed):
    lines = printed("summary").splitlines()
    words = next(at for at, line in enumerate(lines) if line.startswith("commonest words"))
    assert lines[words + 1].split()[0] == "the"


def test_it_needs_only_the_standard_library():
    engine = str(Path(__file__).parents[2] / "engine")
    program = (
        f"import sys; sys.path.insert(0, {engine!r}); from foresay.views.summary import *;"
        "assert summarize(Model())['words'] and fingerprint(Model())"
    )
    subprocess.run([sys.executable, "-I", "-S", "-c", program], check=True)


def test_a_negative_count_is_refused(refusal):
    assert "--top" in refusal("summary", "--top", "-1")
