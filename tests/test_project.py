import itertools
import os
import subprocess
from pathlib import Path

import pytest

from foresay.safety.secrets import without_secrets
from foresay.sources import project
from foresay.sources.project import MOST_RETURNED, project_texts
from foresay.sources.project_files import project_files


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    return tmp_path / "home"


@pytest.fixture
def root(home):
    return home / "shop"


def plant(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content)


def words(root):
    return " ".join(project_texts(root)).split()


def test_readme_then_paths_then_identifiers_commonest_first(root):
    plant(
        root,
        {
            "README.md": "Sells teapots.\n\n```\nmake\n```\n",
            "src/billing.py": "def parse_invoice(raw_total):\n    return raw_total + raw_total\n",
        },
    )
    assert project_texts(root)[:2] == ["Sells teapots.", "README.md src/billing.py"]
    found = words(root)
    assert found.count("raw_total") == 1
    assert found.index("raw_total") < found.index("parse_invoice")
    assert "make" not in found


def test_files_are_ignored_exactly_as_git_ignores_them(root, home):
    names = ["a.log", "keep.log", "top.txt", "b.tmp", "mine.txt", "local.txt", "x y.txt", "out"]
    folders = ["", "build/", "src/", "src/build/", "src/deep/", "docs/gen/", "lib/out.d/"]
    plant(root, {folder + name: "" for folder in folders for name in names})
    subprocess.run(["git", "init", "-q", root], check=True)
    rules = "\ufeff*.log\r\n!keep.log\n/top.txt\n/build/\n**/gen\nout/\n!\nx y.txt\n[z-a]\n"
    plant(root, {".gitignore": rules, "src/.gitignore": "!a.log\n/b.tmp\ndeep/*\n!deep/top.txt"})
    plant(root, {".git/info/exclude": "local.txt"})
    plant(home, {".config/git/ignore": "mine.txt"})
    for folder in (root, root / "src"):
        command = ["git", "-C", folder, "ls-files", "--others", "--exclude-standard"]
        listed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        expected = {path for path in listed.splitlines() if not path.endswith(".gitignore")}
        assert set(filter(None, project_files(folder))) == expected


def test_a_project_inside_a_repository_that_ignores_everything_is_indexed(root, home):
    plant(home, {".git/HEAD": "", ".gitignore": "*", "shop/a.py": "parse_invoice"})
    assert "parse_invoice" in words(root)


def test_secrets_binaries_and_other_peoples_code_are_left_out(root, home):
    plant(
        root,
        {
            "README.md": "the password is hidden_word",
            ".env": "hidden_word",
            "config/secrets.yml": "hidden_word",
            "settings.py": 'API_KEY = "hidden_word"\nconnect("hiddenOtter77")\nopen_word = 1',
            "blob.bin": "hidden_word\0",
            "node_modules/a/index.js": "hidden_word",
            "env/pyvenv.cfg": "hidden_word",
            "bundle.js": "hidden_word;" * 100,
        },
    )
    plant(home, {"private/diary.txt": "hidden_word"})
    (root / "linked").symlink_to(home / "private")
    (root / "linked.txt").symlink_to(home / "private/diary.txt")
    os.mkfifo(root / "pipe")
    found = " ".join(words(root))
    assert "open_word" in found
    assert "hidden" not in found
    assert "secrets" not in found


def test_innocent_neighbours_survive_a_second_filtering(root):
    plant(root, {"a.py": "sha256\nsha256\nparse_invoice\npassword"})
    kept = " ".join(map(without_secrets, project_texts(root))).split()
    assert {"password", "sha256", "parse_invoice"} <= set(kept)


@pytest.mark.parametrize(
    ("name", "definition"),
    [
        ("parse_invoice", "def parse_invoice(text):"),
        ("parseInvoice", "export async function parseInvoice(text) {"),
        ("ParseInvoice", "func (s *Shop) ParseInvoice(text string) error {"),
        ("parseInvoice", "    public static Invoice parseInvoice(String text) {"),
    ],
)
def test_a_function_defined_once_is_kept_among_many_commoner_names(root, name, definition):
    parts = [
        "user",
        "order",
        "price",
        "stock",
        "item",
        "cart",
        "total",
        "note",
        "rate",
        "list",
        "tax",
    ]
    names = ["_".join(four) for four in itertools.product(parts, repeat=4)]
    plant(root, {f"m{n}.py": "".join(f"{x}({x})\n" for x in names[n::20]) for n in range(20)})
    plant(root, {"z/billing.txt": definition})
    texts = project_texts(root)
    assert 0.9 * MOST_RETURNED < sum(map(len, texts)) <= MOST_RETURNED
    assert name in " ".join(texts).split()


def test_what_is_not_a_project_gives_nothing(root, home):
    plant(root, {"a.py": "parse_invoice"})
    for folder in (home, home.parent, Path(home.anchor), root / "gone", root / "a.py"):
        assert project_texts(folder) == []


def test_the_work_is_bounded(root, monkeypatch):
    plant(root, {f"{letter}.py": f"name_{letter}" for letter in "abcd"})
    monkeypatch.setattr(project, "MOST_FILES", 2)
    assert words(root) == ["a.py", "b.py", "name_a", "name_b"]
    monkeypatch.setattr(project, "MOST_SECONDS", -1)
    assert words(root) == ["a.py"]
