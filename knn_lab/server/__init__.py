"""Serving the app. Only this package knows Streamlit."""
