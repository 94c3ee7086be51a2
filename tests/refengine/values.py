"""Strategies for paths and JSON values."""

from hypothesis import strategies as st

names = st.sampled_from(["a", "b", "order", "orders", "_x1", "é"])
keys = names | st.text('ab.[]"\\ 0é', min_size=1, max_size=4)
paths = st.builds(lambda name, steps: (name, *steps), names, st.lists(keys | st.integers(0, 12), max_size=4))

# Few scalars, so that two values often agree in part.
values = st.recursive(
    st.sampled_from([None, True, False, 0, 1, 1.0, 1.5, "", "1"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("ab0"), inner, max_size=3),
    max_leaves=8,
)
