"""Invented addresses of every form. Their only letters are Ж and ж, so that any piece of one can be found."""

from hypothesis import strategies as st

LETTERS = "Жж"


def _with_letters(signs):
    return st.lists(st.sampled_from([*LETTERS * 4, *signs]), max_size=8).map(
        lambda held: "ж".join(["", *held])
    )


_ATOMS = _with_letters([*"!#$%&'*+-/=?^_`{|}~’9", "\u0301", "&amp", "%40"]).map("ж{}".format)
_QUOTED = _with_letters([*" <>&'@,;:()[].", r"\"", "@ж.ж"]).map('"{}ж"'.format)
_LOCAL_PARTS = st.lists(_ATOMS | _QUOTED, min_size=1, max_size=3).map(".".join)
_DOMAINS = st.sampled_from(
    ["ж.example", "ж-ж.Ж.example", "ж\u0301ж.example", "[192.0.2.1]", "[IPv6:2001:db8::1]"]
)
ADDRESSES = st.tuples(_LOCAL_PARTS, st.sampled_from(["@", "@", "%40"]), _DOMAINS).map("".join)
SURROUNDINGS = st.sampled_from(["{}", "<{}>", "({})", "« {} »", "“{}”", "mailto:{}", "{},", "{}."])
