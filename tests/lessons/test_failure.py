import pytest
import streamlit as st

from knn_lab import lesson

REQUEST = {"id": "1", "link": {"k": "7"}, "own": {}, "events": []}


@pytest.mark.parametrize("broken", [lambda board: 1 / 0, lambda board: board.picture(10**30)])
def test_a_fault_of_ours_is_logged_and_still_answered(broken, caplog):
    st.session_state["chosen_language"] = None
    board, view = lesson.reply("movies", broken, REQUEST)
    assert "The movies lesson failed" in caplog.text
    assert board.notices[0].startswith("Something went wrong")
    assert board.link.values == {"k": "7"}
    assert view
