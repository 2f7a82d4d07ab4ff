"""KNN Lab's entry point: `streamlit run app.py`."""

import streamlit as st

from knn_lab import widgets
from knn_lab.paths import SHELL

app = st.App(SHELL, routes=[widgets.ROUTE])
