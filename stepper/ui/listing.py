"""`stepper.source`."""

import inspect
import textwrap
from typing import Any

from IPython.display import Markdown


def source(*functions: Any) -> Markdown:
    """The code of these functions or classes as it now stands, highlighted in a notebook."""
    code = "\n\n".join(textwrap.dedent(inspect.getsource(function)) for function in functions)
    fence = "`" * max(3, code.count("`") + 1)  # longer than any run of them inside
    return Markdown(f"{fence}python\n{code}{fence}")
