from hypothesis import given
from hypothesis import strategies as st

from foresay.sources.contexts import contexts_of
from foresay.sources.draft import Draft
from foresay.sources.phrases import Phrases
from foresay.text.tokens import is_word, is_word_key, key_of, tokenize

TRICKY = st.text("ab İΣé\u0301'’.,(_1\n\r\t\u2028🚀字\ud800", max_size=30)


def test_marks_take_the_spaces_that_touch_them():
    expected = ["It's", "in", " (", "parse_it", ")", ", ", "ok", "?", "\n", "yes"]
    assert tokenize("It's in (parse_it), ok?\r\nyes") == expected


@given(st.text() | TRICKY)
def test_only_space_and_control_characters_are_lost(text):
    def visible(characters):
        return [c for c in characters if not (c.isspace() or c < " " or "\ud800" <= c <= "\udfff")]

    assert visible("".join(tokenize(text))) == visible(text)


@given(st.text() | TRICKY)
def test_a_key_lines_up_with_its_token(text):
    for token in tokenize(text):
        assert is_word_key(key_of(token)) == is_word(token)
        assert len(key_of(token)) == len(token) + is_word(token)


@given(st.lists(st.tuples(st.integers(0, 6), TRICKY, st.booleans()), max_size=8))
def test_an_edited_draft_equals_a_fresh_one(edits):
    draft, text = Draft(), ""
    for erased, typed, look_ahead in edits:
        text = text[: max(len(text) - erased, 0)] + typed
        draft.move_to(text)
        fresh = Draft()
        fresh.move_to(text)
        assert [*draft.spellings[1:], *tokenize(draft.pending)] == tokenize(text)
        assert (draft.pending, draft.places) == (fresh.pending, fresh.places)
        contexts = contexts_of(draft.keys, len(draft.keys))
        assert draft.followers(draft.keys, contexts) == fresh.followers(fresh.keys, contexts)
        if look_ahead and draft.pending.strip():
            draft.finish_pending()


@given(st.lists(st.sampled_from(["a ", "b ", "\n"]), max_size=60).map("".join))
def test_a_draft_finds_what_an_index_of_it_would(text):
    draft, index = Draft(), Phrases()
    draft.move_to(text)
    keys = draft.keys
    for at in range(1, len(keys)):
        index.add(contexts_of(keys, at), keys[at])
    contexts = contexts_of(keys, len(keys))
    assert draft.followers(keys, contexts) == index.followers(contexts)
