"""A designer's tools: varied settings, sweeps, tuning, charts and reports."""
