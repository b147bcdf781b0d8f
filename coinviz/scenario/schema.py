"""Descriptions for the JSON Schema, from the docstring under each key.

pydantic can do this itself, but at import, which would slow every command.
"""

import ast
import inspect
from itertools import pairwise
from typing import Any

from pydantic import BaseModel


def describe_keys(schema: dict[str, Any], model: type[BaseModel]) -> None:
    for section in model.__mro__[: model.__mro__.index(BaseModel)]:
        definition: Any = ast.parse(inspect.getsource(section)).body[0]
        for pair in pairwise(definition.body):
            match pair:
                case ast.AnnAssign(target=ast.Name(id=key)), ast.Expr(ast.Constant(str(text))):
                    schema["properties"][key]["description"] = text
