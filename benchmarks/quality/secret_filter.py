"""What the secret filter drops from ordinary writing, and how many bare random strings it misses.

python -m benchmarks.quality.secret_filter PROMPTS...      # any files that `foresay learn` reads
"""

import random
import string
import sys

from foresay.safety.secrets import holds_secret, without_secrets
from foresay.text.reading import read_texts

ALPHABETS = {
    "hexadecimal": "0123456789abcdef",
    "letters and digits": string.ascii_letters + string.digits,
    "base64": string.ascii_letters + string.digits + "+/",
    "lower-case letters": string.ascii_lowercase,
}
LENGTHS = (16, 20, 24, 32, 40)
DRAWS = 10_000


def measure_losses(path: str) -> None:
    texts = [text.text for text in read_texts(path)]
    kept = [without_secrets(text) for text in texts]
    touched = sum(before != after for before, after in zip(texts, kept, strict=True))
    print(
        f"{path}: {touched / len(texts):.2%} of {len(texts):,} texts lose a line, "
        f"{1 - sum(map(len, kept)) / sum(map(len, texts)):.2%} of characters"
    )


def measure_misses() -> None:
    generator = random.Random(0)
    print(f"{'missed, by length':20}", *(f"{length:6}" for length in LENGTHS))
    for name, alphabet in ALPHABETS.items():
        shares = []
        for length in LENGTHS:
            samples = ("".join(generator.choices(alphabet, k=length)) for _ in range(DRAWS))
            shares.append(1 - sum(map(holds_secret, samples)) / DRAWS)
        print(f"{name:20}", *(f"{share:6.1%}" for share in shares))


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        measure_losses(argument)
    measure_misses()
