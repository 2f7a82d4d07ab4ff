"""KNN Lab's entry point: `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from knn_lab import widgets
from knn_lab.paths import SHELL
from knn_lab.server import compression, opening, start_up

app = st.App(
    SHELL,
    lifespan=start_up.lifespan,
    routes=[widgets.ROUTE, *compression.STREAMLIT_ROUTES],
    middleware=[Middleware(opening.middleware)],
)
