"""How each way of getting text into a document looks on the wire, and whose text it then is."""

import pytest
from lsprotocol import types

from foresay_server.lsp.changes import Change
from foresay_server.lsp.commit_message import SCISSORS
from foresay_server.lsp.document import Document
from foresay_server.lsp.kinds import Kind

LOG = "Traceback (most recent call last): boom in worker 7"


class Page:
    """A document, synchronised by the smallest range, by whole lines, or whole."""

    def __init__(self, sync, kind=Kind.CHAT_BOX, text=""):
        self.sync, self.text, self.cursor = sync, text, 0
        self.document = Document(kind, text, "utf-32")

    def position(self, offset):
        lines = self.text[:offset].split("\n")
        return types.Position(len(lines) - 1, len(lines[-1]))

    def replace(self, start, end, text, typed=None):
        first, last = start, end
        if self.sync != "keys":
            first = self.text.rfind("\n", 0, start) + 1
            last = (self.text + "\n").index("\n", end)
        span = types.Range(self.position(first), self.position(last))
        change = Change(self.text[first:start] + text + self.text[end:last], span, typed)
        self.text, self.cursor = self.text[:start] + text + self.text[end:], start + len(text)
        self.document.change([Change(self.text) if self.sync == "whole" else change], learning=True)

    def insert(self, *pieces, typed=None):
        for piece in pieces:
            self.replace(self.cursor, self.cursor, piece, typed)

    def delete(self, count):
        self.replace(self.cursor - count, self.cursor, "")

    def offer(self, *texts):
        self.document.offered(self.document.context(self.position(self.cursor)), list(texts))

    @property
    def own(self):
        return self.document.own_writing()


@pytest.fixture(params=["keys", "lines", "whole"])
def page(request):
    return Page(request.param)


def test_typing_with_corrections(page):
    page.insert(*"fix teh")
    page.delete(1)
    page.delete(1)
    page.insert(*"he bug\nthen test")
    page.cursor = 8
    page.insert(*"odd ")
    assert page.own == "fix the odd bug\nthen test"


def test_keys_that_arrive_together(page):
    page.insert("ple", "ase ru", "n a te", "st, ", "imme", "d", "iately ", "on ", "v2")
    assert page.own == "please run a test, immediately on v2"


@pytest.mark.parametrize("pasted", ["marmaduke", "Marmaduke ", "4821", "482", "a1!x", "джунгли"])
def test_a_word_or_number_pasted_amid_typing(page, pasted):
    page.insert(*"log in as bob, then ", pasted, *" opens it")
    assert page.own == "log in as bob, then\nopens it"


def test_rewrapping_does_not_make_a_pasted_word_typed(page):
    page.insert(*"log in as bob, then ", "marmaduke", *" opens it")
    page.replace(0, len(page.text), "log in\nas bob, then marmaduke opens\nit")
    assert page.own == "log in\nas bob, then\nopens\nit"


def test_whole_words_that_were_offered_moved_or_composed(page):
    page.insert(*"then mend ")
    page.delete(len("mend "))
    page.insert(*"we ", "mend ")
    page.offer("everything")
    page.insert("everything", " ", "登录页面")
    assert page.own == "then we mend everything 登录页面"


def test_a_paste_parts_what_was_typed_around_it(page):
    page.insert(*"why does ", LOG, *" happen here")
    assert page.own == "why does\nhappen here"


@pytest.mark.parametrize("pasted", ["Otter77x", "plumOtter", "a short line", "src/app/main.py"])
def test_a_short_paste(page, pasted):
    page.insert(*"look at ", pasted)
    assert page.own == "look at"


@pytest.mark.parametrize("gap", ["\n", " "])
def test_typing_after_a_pasted_closing_fence(page, gap):
    page.insert(*f"look at this{gap}```\n", "total = add(1, 2)\n```\n", *"why does it fail here")
    assert [line for line in page.own.split("\n") if line] == [
        "look at this",
        "why does it fail here",
    ]


def test_code_typed_after_a_pasted_opening_fence(page):
    page.insert("```python\ntotal = 0\n", *"total += 1\n```\nwhy does it fail here")
    assert page.own == "why does it fail here"


def test_typing_after_a_paste_that_seems_to_open_a_block(page):
    page.insert(f"{LOG}\n    ~~~~~^^^\n", *"why does it fail here")
    assert page.own == "why does it fail here"


def test_a_word_that_is_half_pasted_is_left_out(page):
    page.insert(*"open my", "app/src/main", *"file now")
    assert page.own == "open\nnow"


def test_one_word_pasted_or_recalled_alone(page):
    page.insert("continue")
    assert page.own == ""


def test_a_ghost_taken_whole_or_by_the_word(page):
    page.insert(*"the differ")
    page.offer("ence between py3 and ")
    page.insert("ence", " between py3", *" or")
    page.offer(" the 2nd version ")
    page.insert(" the 2nd version of")
    assert page.own == "the difference between py3 or the 2nd version of"


def test_a_menu_item_that_corrects_a_word(page):
    page.insert(*"call parse_ib")
    page.offer("parse_invoice_v2")
    page.replace(5, 13, "parse_invoice_v2")
    assert page.own == "call parse_invoice_v2"


def test_an_input_method(page):
    page.insert(*"say n")
    for composed in ("ni", "ni h", "ni hao", "你好"):
        page.replace(4, len(page.text), composed)
    assert page.own == "say 你好"


def test_brackets_that_close_themselves(page):
    page.insert(*"call f", "()")
    page.cursor -= 1
    page.insert("x")
    page.replace(page.cursor, page.cursor + 1, ")")
    page.insert(*" twice")
    assert page.own == "call f(x) twice"


def test_undo_gives_back_who_wrote_what(page):
    page.insert(*"see the 2 errors in ", LOG, *" and fix them")
    gone = page.text[4:]
    page.delete(len(gone))
    assert page.own == "see"
    page.insert(gone)
    assert page.own == "see the 2 errors in\nand fix them"


def test_own_words_that_are_moved(page):
    page.insert(*"run the tests and then build it all ")
    page.replace(18, len(page.text), "")
    page.cursor = 0
    page.insert("then build it all ")
    assert page.own == "then build it all run the tests and"


def test_a_rewrapped_paragraph(page):
    page.insert(*"one two three four five six seven")
    page.replace(0, len(page.text), "one two\nthree four five\nsix seven")
    assert page.own == page.text


def test_a_recalled_prompt_and_the_way_back_to_the_draft(page):
    page.insert(*"make the header blue")
    for shown in ("make the tests pass again", "make the tests pass today"):
        page.replace(0, len(page.text), shown)
        assert not page.document.was_cleared
        assert page.own == "make the"
    page.replace(0, len(page.text), "make the header blue")
    assert page.own == "make the header blue"


def test_a_password_typed_after_a_pasted_label(page):
    page.insert("for the staging database, the password is ", *"plum-Otter-77\nplease connect")
    assert page.own == "please connect"


def test_emptying_at_once_is_a_send(page):
    page.insert(*"ship it now")
    for _ in " now":
        page.delete(1)
    page.delete(len("ship it"))
    assert page.document.was_cleared
    assert page.own == "ship it"


@pytest.mark.parametrize("steps", [[1] * 11, [3, 3, 5]])
def test_emptying_by_letters_or_words_is_not(page, steps):
    page.insert(*"ship it now")
    for count in steps:
        page.delete(count)
        assert not page.document.was_cleared
    assert page.text == page.own == ""


def test_emptying_by_a_key_is_not():
    page = Page("keys")
    page.insert(*"ship it now")
    page.replace(0, len(page.text), "", typed=True)
    assert not page.document.was_cleared


def test_comments_and_the_diff_of_a_commit_message():
    page = Page("keys", Kind.COMMIT_FILE, f"\n# Changes\n#{SCISSORS}\n+added\n")
    page.insert(*"Fix the parser\n\nIt closes #12 at last\n# note to self")
    page.cursor = len(page.text)
    page.insert(*"typed below the line")
    assert page.own == "Fix the parser\n\nIt closes #12 at last"


def test_a_streamed_reply_is_not_typing():
    page = Page("keys", Kind.CHAT_BUFFER)
    page.insert("Sure", ",", " here", " it", " is", ".", "\n", "\n")
    page.insert(*"thanks a")
    page.offer()
    page.insert(*" lot")
    assert page.own == "thanks a lot"


def test_a_client_that_knows_is_believed():
    page = Page("keys", Kind.CHAT_BUFFER)
    page.insert("a whole burst of 27 keys: ", typed=True)
    page.insert(*"pasted bit by bit", typed=False)
    page.offer()
    assert page.own == "a whole burst of 27 keys:"
