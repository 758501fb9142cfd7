"""What a discovery writes is read back as what it meant."""

from hypothesis import example, given
from hypothesis import strategies as st

from sosproof.kernel.model.lengths import Lengths
from sosproof.language.library import read_condition
from sosproof.tasks.discover.phrases import condition


@given(st.text("01", max_size=12), st.text("01", min_size=1, max_size=9).filter(lambda cycle: "1" in cycle))
@example("", "11010")
def test_a_condition_on_n_is_read_back(head, cycle):
    lengths = Lengths(head, cycle)
    read = read_condition(condition(lengths))
    assert [n for n in range(1, 50) if n in read] == [n for n in range(1, 50) if n in lengths]
