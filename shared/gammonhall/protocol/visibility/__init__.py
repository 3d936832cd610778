"""The one place that decides what a viewer sees of a table, a match and the people at them.

No other package turns a `Person` or a match's secret into something that is sent.
"""
