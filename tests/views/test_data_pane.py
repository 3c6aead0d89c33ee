"""The picture of a value goes by its type, and shows it as it was at that step."""

import re
from html import unescape

import pytest

from mazelab import export, watch
from mazelab.views.data_pane import DataPane


class Node:
    def __init__(self, key, left=None, right=None):
        self.key, self.left, self.right = key, left, right


def boxes(html, kind=""):
    found = re.findall(rf'class="ml-box(?!es)[^"]*{kind}[^"]*">([^<]*)<', html)
    return [unescape(text) for text in found]


def pane_of(value):
    return DataPane(watch(lambda value: None, value)).html(0)


def test_a_list_is_a_row_and_what_moved_is_lit():
    def swap(items):
        items[0], items[2] = items[2], items[0]

    trace = watch(swap, [7, 8, 9])
    pane, last = DataPane(trace), len(trace) - 1
    assert boxes(pane.html(0)) == ["7", "8", "9"]
    assert boxes(pane.html(last, since=0), "ml-new") == ["9", "7"]
    assert boxes(pane.html(0, since=last), "ml-new") == ["7", "9"]


def test_a_table_is_tinted_only_if_it_holds_few_values():
    assert boxes(pane_of([[0, 1], [1, 0]]), "ml-tint") == ["1", "1"]
    many = pane_of([[1, 2, 3, 4], [5, 6, 7, 8]])
    assert "<table" in many and "ml-tint" not in many


def test_a_shared_object_and_a_cycle_are_drawn_once():
    shared = Node(3)
    root = Node(1, Node(2, shared), shared)
    shared.left = root
    html = pane_of(root)
    assert html.count("<rect") == 3 and html.count("<polygon") == 4
    assert "<tspan>value</tspan>" in html


@pytest.mark.parametrize("size, is_whole", [(1000, True), (1001, False)])
def test_a_long_list_is_whole_or_says_that_it_is_not(size, is_whole):
    html = pane_of(list(range(size)))
    assert (len(boxes(html)) == size) is is_whole
    assert ("only the ends" in html) is not is_whole


def test_users_text_stays_text_in_the_pane_and_on_the_page(tmp_path, capsys):
    evil = "</script><img src=x>"

    def show(items, node, n):
        print(evil)
        return n and show(items, node, n - 1)

    trace = watch(show, {evil: [[evil]]}, Node(evil, Node(evil)), 1)
    assert "<img" not in DataPane(trace).html(len(trace) - 1)
    export(trace, tmp_path / "page.html")
    assert evil not in (tmp_path / "page.html").read_text("utf-8")


def test_all_that_was_printed_so_far_is_there(capsys):
    def count_down(n):
        print("at", n)
        return n and count_down(n - 1)

    trace = watch(count_down, 2)
    printed = [DataPane(trace).html(s).count("at ") for s in trace.call_steps]
    assert printed == [0, 1, 2, 3, 3, 3]


def test_a_list_keeps_its_place_under_another_name():
    def swap(first, second, n):
        return n and swap(second, first, n - 1)

    trace = watch(swap, [1], [2], 1)
    assert [boxes(DataPane(trace).html(s)) for s in trace.call_steps[:2]] == [
        ["1", "2"],
        ["1", "2"],
    ]


def test_a_chain_reads_from_left_to_right():
    class Link:
        def __init__(self, key, rest=None):
            self.key, self.rest = key, rest

    def build():
        chain = Link(1, Link(2, Link(3)))
        return chain.key

    trace = watch(build)
    places = re.findall(
        r"translate\(([\d.]+) [^>]*><rect.*?key=(\d)",
        DataPane(trace).html(len(trace) - 1),
    )
    assert [key for _, key in sorted(places, key=lambda p: float(p[0]))] == list("123")


def test_a_name_in_a_class_is_not_taken_for_a_global():
    program = compile("class Tree:\n    root = None\nx = 1", "cell", "exec")
    trace = watch(lambda: exec(program, {"root": [1, 2]}))
    assert not any(
        "root" in trace.variables(s) and trace.variables(s)["root"] == "[1, 2]"
        for s in (1, 2, len(trace) - 2)
    )


@pytest.mark.parametrize("side, order", [("left", "21"), ("right", "12")])
def test_a_tree_with_one_branch_leans_to_its_own_side(side, order):
    html = pane_of(Node(1, **{side: Node(2)}))
    places = re.findall(r"translate\(([\d.]+) [^>]*><rect.*?key=(\d)", html)
    assert "".join(key for _, key in sorted(places, key=lambda p: float(p[0]))) == order
