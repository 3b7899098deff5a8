import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
ENGINE = ROOT / "engine" / "foresay"


def imports_of(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_the_engine_imports_in_the_order_of_its_map():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    rows = re.findall(r"^\| `(\w+)` \|", page.split("\n## ")[1], re.M)
    files = set(ENGINE.rglob("*.py")) - {ENGINE / "__init__.py"}
    row_of = {file: file.relative_to(ENGINE).parts[0].removesuffix(".py") for file in files}
    assert set(rows) == set(row_of.values())
    for file, row in row_of.items():
        allowed = {f"foresay.{name}" for name in rows[: rows.index(row) + 1]}
        ours = {name for name in imports_of(file) if name.startswith(("foresay.", "foresay_"))}
        assert {".".join(name.split(".")[:2]) for name in ours} <= allowed, file
