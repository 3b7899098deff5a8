"""Fills the store with what the user wrote before: files, other tools' prompts, commits."""

from foresay.importing.report import Report
from foresay.importing.runs import TOOLS, import_files, import_tools

__all__ = ["TOOLS", "Report", "import_files", "import_tools"]
