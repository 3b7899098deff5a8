"""`foresay explain TEXT`: why this ghost, or why none."""

import argparse
import json

from foresay_server.commands import asking, suggest

configure = suggest.configure


def run(args: argparse.Namespace) -> None:
    predictor, entries, _ = asking.load(args)
    explanation = predictor.explain(args.text, args.after, entries)
    print(json.dumps(explanation.as_json()) if args.json else explanation)
