#!/usr/bin/env bash
# Time from a key to its ghost in real VS Code. Needs what .ci/vscode installs.
set -euo pipefail
cd "$(dirname "$0")/../vscode-client"
npm run --silent package >/dev/null
npm run --silent measure -- key-to-ghost
