"""KNN Lab's entry point: `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from knn_lab.paths import SHELL
from knn_lab.server import compression, opening, socket, start_up, transfers

app = st.App(
    SHELL,
    lifespan=start_up.lifespan,
    routes=[socket.ROUTE, *transfers.ROUTES, *compression.ROUTES],
    middleware=[Middleware(opening.middleware)],
)
