"""Controls, plots and views that lessons share."""
