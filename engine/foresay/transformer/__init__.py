"""The n-gram model as a one-layer Llama. docs/transformers.md explains the construction."""
