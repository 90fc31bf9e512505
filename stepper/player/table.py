from typing import Any


def described(session: Any, is_open: bool, words: Any) -> Any:
    return None


def changed(session: Any, message: Any) -> Any:
    return session.settings


def swamping(session: Any, words: Any, unit_free: bool) -> str:
    return ""
