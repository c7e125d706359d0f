"""Scoring bundles and configs on labelled examples, and the report that shows the scores."""
