"""Random damage to the store. FORESAY_FUZZ_ROUNDS sets how much."""

import os
import random
import time

from foresay.personal import load_personal
from foresay.store import Entry, NotScrubbed, Store, StoreError

ROUNDS = int(os.environ.get("FORESAY_FUZZ_ROUNDS", "150"))
PAGE = 4096


def damaged(sound, used, generator):
    data, place = bytearray(sound), generator.choice(used)
    page, other = (generator.randrange(0, len(sound), PAGE) for _ in range(2))
    match generator.randrange(10):
        case 0:
            del data[place:]
        case 1:
            data[page : page + PAGE] = generator.choice([bytes(PAGE), sound[other : other + PAGE]])
        case 2:
            data[place : place + 8] = generator.randbytes(8)
        case 3:
            data[place] ^= 1 << generator.randrange(8)
        case _:
            data[place] = generator.randrange(256)
    return bytes(data)


def test_random_damage_gives_usable_entries_or_a_message_without_their_text(store, early_archive):
    store.merge(Entry(0, f"private words {n}", n + 0.5, "file") for n in range(100))
    store.merge([Entry(0, "an old narwhal", 0, "file")])
    store.forget("walrus")
    store.load()
    sound, generator, refusals = store.path.read_bytes(), random.Random(0), 0
    used = [place for place, byte in enumerate(sound) if byte]
    for _ in range(ROUNDS):
        store.path.write_bytes(damaged(sound, used, generator))
        personal = load_personal(lazy=True)
        personal.predictor.suggest("private wo")
        message, before = personal.problem, store.path.read_bytes()
        try:
            assert all(time.gmtime(entry.time).tm_year < 3000 for entry in store.entries())
            assert f"{store.totals().keys_saved:,}"
            assert Store().add("one more", "chat")
            before = store.path.read_bytes()
            Store().forget("narwhal")
            is_copied = before.count(b"an old narwhal") > 1  # over a page of some other table
            assert is_copied or b"narwhal" not in store.path.read_bytes()
        except NotScrubbed as error:
            message += str(error)
        except StoreError as error:
            refusals += 1
            message += str(error)
            assert store.path.read_bytes() == before
        assert "words" not in message.replace(str(store.path), "")
    assert ROUNDS / 10 < refusals < ROUNDS * 9 / 10
