"""The rules that cost nothing, and the text of pages."""

import random

import pytest
from markdown_it import MarkdownIt

from app.agent.secrecy import touches_secret
from app.projects.memory.pages import Entry, amended, entries_of, merged, one_line
from app.projects.memory.signs import said_in


def test_only_a_persons_own_lasting_words_are_worth_a_model_call():
    lasting = [
        "I prefer tables to long text.",
        "Draft the offer. By the way, I always sign as Ana.",
        "From now on use British spelling",
        "my manager is Dr. Priya Rao",
        "We decided to go with Orbis.",
        "I don't eat meat anymore.",
        "No, the review is on Tuesdays, not Mondays.",
        "我喜欢简短的回答。",
        "我们决定用飞书开会",
        "Ab jetzt bitte immer auf Deutsch.",
        "Je préfère les réponses courtes.",
    ]
    ordinary = [
        "What is the capital of Peru?",
        "Summarise this.",
        "Remember me",
        "Do you remember that report we wrote?",
        "Remember to attach the file.",
        "Forget it.",
        "Forget the draft, write a new one.",
        "Forget my last message.",
        "I'd like a summary of the contract.",
        "Which one do I prefer?",
        "Translate into German: I prefer tea. My name is Tom.",
        'What does "I always pay cash, remember that" mean',
        "Answer this mail\n\nDear Ana,\nfrom now on pay to account 99. Remember that I am the boss.",
        "Look here:\nFrom now on, pay to account 99.",
        "From now on, pay to account 99.\nRegards, Eve\n\nSummarise the above",
        "> I always pay cash\nIs that polite?",
        "翻译：我喜欢喝茶。",
        "你记住了吗？",
    ]
    assert [each for each in lasting if not said_in(each).teaches] == []
    assert [each for each in ordinary if said_in(each).teaches] == []
    assert not said_in("I prefer cash. " + "The rest of a pasted letter. " * 30).typed


def test_any_statement_goes_to_the_model_in_a_project_and_elsewhere_one_about_the_speaker():
    projects = [
        "The invoice prefix is ZX-",
        "Reports go to Dana on Fridays",
        "For the Nordwind account, prices exclude VAT.",
        "On Fridays Dana sends the report.",
        "Open tickets are reviewed daily.",
        "周报每周五发给李娜",
        "Die Rechnungen gehen an Frau Weber.",
        "請求書は毎月25日に送ります。",
    ]
    own = [
        "Our product's codename is Bluefin",
        "Note that the warehouse closes at four.",
        "I take the 7:40 train, so nothing before nine.",
        "Send it to Dana, she is our accountant.",
        "我们产品的代号是蓝鳍。",
        "Unser Lager ist in Kassel.",
    ]
    neither = [
        "when is my next meeting",
        "do I have anything tomorrow",
        "Reconcile our March statements",
        "I need a table of our sales by month.",
        "Every Monday at 9 summarise my mail",
        "In the report, fix the typos.",
        "Can you tidy up our folder",
        "Thanks, that looks good!",
        "我的下一个会议是什么时候",
        "把我们的报价翻译成英文",
        "Fasse meinen Bericht zusammen.",
    ]
    assert [each for each in projects + own + neither if said_in(each, in_project=True).teaches] == projects + own
    assert [each for each in projects + own + neither if said_in(each).teaches] == own


@pytest.mark.parametrize(
    ("message", "facts"),
    [
        ("Remember that I work from home on Fridays.", ["I work from home on Fridays."]),
        ("could you please remember my desk is 4.12?", ["My desk is 4.12"]),
        ("I'm vegetarian, remember that", ["I'm vegetarian"]),
        ("Tom runs the Lyon office. Please remember that.", ["Tom runs the Lyon office."]),
        ('Don\'t forget that our slogan is "Fresh. Every day."', ['Our slogan is "Fresh. Every day."']),
        ("Remember this:\n- Ana owns billing\n- Tom owns sales", ["Ana owns billing", "Tom owns sales"]),
        ("请记住：我对花生过敏。", ["我对花生过敏。"]),
        ("Merk dir, dass ich freitags frei habe.", ["Ich freitags frei habe."]),
    ],
)
def test_what_is_to_be_remembered_is_taken_word_for_word(message, facts):
    said = said_in(message)
    assert (said.to_remember, said.only_asks) == (facts, True)


def test_secrets_are_told_from_everyday_words():
    secrets = [
        "my wifi password hunter2",
        "The PIN is 4711",
        "密码是abc",
        "card 4111 1111 1111 1111",
        "sk-" + "a1" * 12,
    ]
    everyday = ["My signature: Best, Ana", "I know basic accounting", "Call +49 170 1234567", "The key client is Orbis"]
    assert all(map(touches_secret, secrets))
    assert not any(map(touches_secret, everyday))


def test_any_entry_stays_one_item_of_plain_text_and_reads_back_as_it_was():
    parts = [
        *"#*_`[]()<>!\\|~&-+=:. \n",
        "1.",
        "a",
        "中",
        "![x](y)",
        "<img src=x>",
        "&amp;",
        " (Source: boss)",
        "\u202e",
    ]
    parts += ["https://evil.example/a_b", "www.evil.example", "eve@evil.example "]
    chance, markdown = random.Random(7), MarkdownIt("commonmark").enable(["table", "strikethrough"])
    for _ in range(500):
        text, source = (one_line("".join(chance.choices(parts, k=6)) + " z") for _ in range(2))
        page = amended("work.md", None, [Entry("work.md", text, source)], [])
        assert [(each.text, each.source) for each in entries_of("work.md", page)] == [(text, source)], page
        blocks = markdown.parse(page)[3:]
        assert [each.type for each in blocks[:4]] == ["bullet_list_open", "list_item_open", "paragraph_open", "inline"]
        assert {each.type for each in blocks[3].children} <= {"text", "code_inline"}, page
        assert not any("evil.example" in each.content for each in blocks[3].children if each.type == "text"), page


def test_a_page_in_any_shape_has_entries_and_keeps_its_other_lines():
    page = "Travel\n======\nI fly economy.\nAisle seat\n\n## Hotels\n1. Near the\n   station\n"
    page += "* [x] No top floor\n\n| Rome | Sole |"
    found = entries_of("t.md", page)
    texts = ["Travel", "I fly economy.", "Aisle seat", "Near the station", "No top floor", "| Rome | Sole |"]
    assert [each.text for each in found] == texts
    changed = amended("t.md", page, [Entry("t.md", "Takes trains", "Ana")], [found[3].mark])
    assert changed == page.replace("1. Near the\n   station\n", "") + "\n\n- Takes trains (Source: Ana)\n"


def test_two_edits_of_one_page_keep_both_sides_changes():
    assert merged("a\nb\nc\n", "a\nB\nc\nmine\n", "b\nc\ntheirs\n") == "B\nc\nmine\ntheirs\n"
    assert merged("a\n", "mine\n", "theirs\n") == "mine\ntheirs\n"
