"""The condition language: what it reads, what it refuses, and that its printed forms mean the same."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.protocol.dialects import DIALECTS
from refengine.bpmn.language.evaluation import compile_expression, compile_test
from refengine.bpmn.language.expressions import (
    ARITHMETIC,
    COMPARISONS,
    Binary,
    Constant,
    Lookup,
    Unary,
    tree_of,
)
from refengine.bpmn.language.parser import parse_expression, parse_script
from refengine.errors import EvaluationError
from tests.refengine.values import paths, values

texts = st.text("ab '\"\\}$é\t", max_size=4)
numbers = st.integers(0, 2**63 - 1) | st.floats(0, 1e30).map(abs)


def operations(operators, operands):
    return st.builds(Binary, st.sampled_from(operators), operands, operands)


def trees(leaves, unary, binary):
    return st.recursive(
        leaves,
        lambda inner: st.builds(Unary, st.sampled_from(unary), inner) | operations(binary, inner),
        max_leaves=6,
    )


def lookups(*choices):
    return st.sampled_from([Lookup(path) for path in choices])


any_leaf = st.builds(Constant, st.none() | st.booleans() | numbers | texts) | st.builds(Lookup, paths)
any_tree = trees(any_leaf, ("not", "-"), (*COMPARISONS, *ARITHMETIC, "and", "or"))

amounts = trees(st.builds(Constant, st.integers(0, 3)) | lookups(("n",), ("o", "k", 0)), ("-",), ARITHMETIC)
words = st.builds(Constant, texts) | lookups(("s",))
comparisons = operations(COMPARISONS, amounts) | operations(COMPARISONS, words | operations(("+",), words))
well_typed = trees(comparisons | lookups(("b",)), ("not",), ("and", "or", "==", "!="))
well_typed_data = st.fixed_dictionaries(
    {
        "n": st.integers(-3, 3),
        "o": st.floats(-3, 3).map(lambda item: {"k": [item]}),
        "s": texts,
        "b": st.booleans(),
    }
)


def value_of(text, **variables):
    return compile_expression(parse_expression(text))(variables)


@given(any_tree)
def test_the_portable_form_reads_back(tree):
    # repr, because Python takes Constant(True) for Constant(1).
    assert repr(parse_expression(DIALECTS["portable"].condition(tree))) == repr(tree)


@given(trees(any_leaf, ("not", "-"), (*COMPARISONS, "-", "*", "and", "or")))
def test_the_juel_form_reads_back(tree):
    assert repr(parse_expression(DIALECTS["juel"].condition(tree)).tree) == repr(tree)


@given(well_typed, well_typed_data)
def test_python_agrees_with_the_evaluator(tree, variables):
    assert eval(DIALECTS["python"].condition(tree), {}, variables) is compile_test(tree)(variables)


@given(st.lists(st.tuples(st.sampled_from(["1", "2", "n", "-3"]), st.sampled_from(ARITHMETIC)), max_size=6))
def test_arithmetic_without_brackets_binds_as_in_python(terms):
    text = " ".join(piece for term in terms for piece in term) + " 5"
    assert value_of(text, n=7) == eval(text, {"n": 7})


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["true", "false", "not true", "not 1 > 2"]), st.sampled_from(["and", "or"])
        ),
        max_size=5,
    )
)
def test_logic_without_brackets_binds_as_in_python(terms):
    text = " ".join(piece for term in terms for piece in term) + " 1 + 1 == 2"
    assert value_of(text) is eval(text, {"true": True, "false": False})


@given(any_tree, st.dictionaries(st.sampled_from(["a", "b", "order"]), values))
def test_a_condition_gives_a_boolean_or_an_evaluation_error(tree, variables):
    try:
        result = compile_test(tree)(variables)
    except EvaluationError as error:
        assert str(error)
    else:
        assert type(result) is bool


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"a1.[]()\"'\\=!<-+ ,}", "${", "not ", " or ", "&&", "e9"]), max_size=6))
def test_any_text_is_an_expression_or_a_value_error(pieces):
    try:
        tree = parse_expression("".join(pieces))
    except ValueError as error:
        assert str(error)
    else:
        assert parse_expression(DIALECTS["portable"].condition(tree)) == tree_of(tree)


@pytest.mark.parametrize(
    ("other", "portable"),
    [
        ("${a > 1 && !b}", "a > 1 and not b"),
        ("#{a ge 1 || b ne 'x'}", 'a >= 1 or b != "x"'),
        ("${not a == b}", "(not a) == b"),
        ("!a == b", "(not a) == b"),
        ("not a == b", "not (a == b)"),
        ("=a = 1 and not(b)", "a == 1 and not b"),
        ("=not(a) = b", "(not a) == b"),
        ("${a['k']['eq']}", 'a.k["eq"]'),
    ],
)
def test_other_spellings(other, portable):
    assert tree_of(parse_expression(other)) == parse_expression(portable)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("=items[1] > 0", "counts list items from 1"),
        ("=a == 1", "FEEL has no =="),
        ("=a && b", "FEEL has no &&"),
        ("=a = 'x'", "FEEL has no 'x'"),
        ("=not a", "is a function"),
        ("=a = 0.10000000000000000001", "more digits"),
        ("${a.empty}", "unexpected 'empty'"),
        ("${execution.id == a}", "object of the engine"),
        ("${a < 9223372036854775808}", "too large for JUEL"),
        (r"""${a == '\"'}""", "own quote"),
        ("${a} && ${b}", "unexpected '}'"),
        ("${empty a}", "unexpected 'empty'"),
        ("1 < a < 3", "do not chain"),
        ("a = 1", "unexpected '='"),
        ("a / 2 > 1", "unexpected '/'"),
        ("a[b]", "unexpected 'b'"),
        ("a >", "ends too early"),
        ('a == "x', "not closed"),
        ('a == "x\ny"', "not closed"),
        (r'a == "\n"', "backslash"),
        ("a > 1e999", "too large"),
        ("__import__('os')", "calls the function"),
    ],
)
def test_what_would_mean_something_else_is_refused(text, words):
    with pytest.raises(ValueError, match=words):
        parse_expression(text)


@pytest.mark.parametrize(
    "text",
    ["gone", "o.gone", "l[1]", 'l["0"]', "s[0]", "s > 1", "s + 1", "s * s", "true > false", "not 0", "-s"],
)
def test_evaluation_errors(text):
    with pytest.raises(EvaluationError):
        value_of(text, o={}, l=[0], s="x")


@pytest.mark.parametrize(
    "text", ["true != 1", "1 == 1.0", "null != false", "l != m", "not (false and gone)", "true or gone"]
)
def test_what_is_true_and_no_error(text):
    assert value_of(text, l=[1], m=[True]) is True


def test_a_script_is_one_assignment_a_line():
    assert parse_script("\r\n a = 1\r\n\r\nb=a == 1") == [
        ("a", Constant(1)),
        ("b", parse_expression("a == 1")),
    ]
    for line in "a == 1", "true = 1", "a += 1":
        with pytest.raises(ValueError, match="variable = expression"):
            parse_script(line)
