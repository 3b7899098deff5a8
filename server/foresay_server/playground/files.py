"""The page's files, for either of its uses."""

from pathlib import Path
from typing import Literal

# Python's own table takes these from the registry on Windows, where they are often wrong.
MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
HERE = Path(__file__).parent


def page_files(use: Literal["served", "exported"]) -> dict[str, bytes]:
    return {
        path.name: path.read_bytes()
        for folder in ("page", use)
        for path in sorted((HERE / folder).iterdir())
        if path.suffix in MEDIA_TYPES
    }
