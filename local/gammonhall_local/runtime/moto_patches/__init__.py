"""Every change that we make to moto, which is pinned for their sake. Each has a test."""

from contextlib import ExitStack

from gammonhall_local.runtime.moto_patches import atomic_calls, quick_dynamodb, quick_sqs


def apply_to(stack: ExitStack) -> None:
    stack.enter_context(atomic_calls.patched())
    stack.enter_context(quick_dynamodb.patched_transactions())
    stack.enter_context(quick_dynamodb.patched_queries())
    stack.enter_context(quick_sqs.patched())
