"""Casebook's worker for Python, and the small tools that read Python's sources.

The way in is `serve.main`, which answers the runner's requests. Nothing here judges, and nothing here is sent an
expectation.

A worker is started for each submission, so what it imports is paid for each time. That is why the modules which it
loads do without `json`, `typing` and `dataclasses`.
"""
