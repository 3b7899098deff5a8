"""`foresay learn`: import what the user has already written."""

import argparse
import json
from pathlib import Path

from tqdm import tqdm

from foresay import ForesayError
from foresay.importing import TOOLS, Report, import_files, import_tools
from foresay.store import Store
from foresay.text.reading import total_bytes
from foresay_server.commands import options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="FILE",
        help="text, Markdown or JSON Lines, or a folder of them; "
        "with --from, the projects to look in (default: this one)",
    )
    parser.add_argument(
        "--from",
        dest="tools",
        action="append",
        choices=(*TOOLS, "all"),
        help="import a tool's prompts, or your own commit messages; may be repeated",
    )
    options.add_field(parser)
    parser.add_argument("--dry-run", action="store_true", help="report, but store nothing")
    options.add_json(parser)


def run(args: argparse.Namespace) -> None:
    if args.tools:
        for path in args.paths:
            if not path.is_dir():
                raise ForesayError(f"{path}: not a folder; with --from, name projects' folders")
        report = import_tools(Store(), args.tools, args.paths or [Path.cwd()], args.dry_run)
    elif args.paths:
        total = sum(map(total_bytes, args.paths))
        with tqdm(
            total=total, unit="B", unit_scale=True, delay=1, leave=False, disable=None
        ) as bar:
            report = import_files(Store(), args.paths, args.field, args.dry_run, bar.update)
    else:
        raise ForesayError("name the files to learn from, or a tool, as in `--from all`")
    print(json.dumps(_as_object(report)) if args.json else report)
    if report.taken and not args.dry_run:
        Store().load()  # makes the index, which the next command would otherwise wait for


def _as_object(report: Report) -> dict[str, object]:
    return {
        "taken": report.taken,
        "skipped": report.skipped,
        "dryRun": report.dry_run,
        "sources": {
            source: {each.name.lower(): number for each, number in report.outcomes(source).items()}
            for source in report.sources
        },
        "faults": report.faults,
    }
