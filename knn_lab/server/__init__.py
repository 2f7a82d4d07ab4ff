"""Serving the app. Only this package knows Streamlit."""

import os

# A class is many small jobs, so threads within one only get in each other's way.
# NumPy reads these as it loads, which is why they are set before any of this package is.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
