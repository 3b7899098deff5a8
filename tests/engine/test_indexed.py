from hypothesis import given
from hypothesis import strategies as st

from foresay.sources.contexts import contexts_of
from foresay.sources.indexed import IndexedWriting
from foresay.sources.phrases import Phrases
from foresay.sources.writing import spellings_of
from foresay.text.tokens import START, key_of

TEXTS = st.lists(st.lists(st.sampled_from(["a", "A", "b", ","]), max_size=14).map(" ".join))


@given(TEXTS, TEXTS, TEXTS, st.booleans())
def test_it_finds_what_a_table_of_every_context_finds(first, later, typed, lazy):
    writing, table = IndexedWriting(first, lazy), Phrases()
    for text in later:
        writing.add_text(text)
    keys = [key_of(spelling) for text in first + later for spelling in spellings_of(text)]
    for at, key in enumerate(keys):
        if key != START:
            table.add(contexts_of(keys, at), key)
    for text in first + typed:
        draft = [*map(key_of, spellings_of(text))]
        for end in range(1, len(draft)):
            contexts = contexts_of(draft, end)
            assert writing.followers(draft[:end], contexts) == table.followers(contexts)
