"""docs/api.md: every name of `ultenor_tui.api`, with its signature and its docstring."""

import ast
from functools import cache
from importlib import import_module
from pathlib import Path

from tests.fights import english
from ultenor_tui import api
from ultenor_tui.api.sheets import Field
from ultenor_tui.api.verbs import Verb

PAGE = Path(__file__).parents[2] / "docs" / "api.md"
SUBJECTS = [
    "game", "sheets", "kinds", "verbs", "rules", "state", "dice", "formulas", "effects", "powers", "table",
    "panels", "narration", "words",
]  # fmt: skip
INTRODUCTION = """\
# The API

A game imports from these modules and from no other part of `ultenor_tui`.
[Adding a game](adding-a-game.md) shows them in use. `./run generate` writes this page from the code.
"""


def rendered():
    modules = {subject: import_module(f"{api.__name__}.{subject}") for subject in SUBJECTS}
    contents = "".join(f"- [`{name}`](#{name}): {module.__doc__}\n" for name, module in modules.items())
    return "\n".join([INTRODUCTION, contents, *(_section(*each) for each in modules.items())])


def _section(subject, module):
    imports = [node for node in _body(module.__name__) if isinstance(node, ast.ImportFrom)]
    homes = {each.name: node.module for node in imports for each in node.names}
    lines = (line for name in module.__all__ for line in _entry(name, homes[name]))
    return f"## {subject}\n\n`from {module.__name__} import …`\n\n" + "".join(f"{line}\n" for line in lines)


def _entry(name, home):
    value = getattr(import_module(home), name)
    node, doc = [(node, doc) for found, node, doc in _definitions(_body(home)) if found == name][-1]
    yield _bullet(_signature(name, node), doc or _meaning(value))
    for member, part, doc in _definitions(node.body) if isinstance(node, ast.ClassDef) else ():
        is_field, is_override = part in _fields(node), hasattr(value.__base__, member)
        if not member.startswith("_") and (doc or not (is_field or is_override)):
            yield "  " + _bullet(member if is_field else _signature(member, part), doc)


@cache
def _body(module):
    return ast.parse(Path(import_module(module).__file__).read_text(encoding="utf-8")).body


def _definitions(body):
    """Each name with its node and docstring, which for an assignment is the string that follows it."""
    for node, following in zip(body, [*body[1:], None], strict=True):
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            yield node.name, node, ast.get_docstring(node)
        elif isinstance(node, (ast.Assign, ast.AnnAssign)):
            target = node.target if isinstance(node, ast.AnnAssign) else node.targets[0]
            doc = following.value.value if isinstance(following, ast.Expr) else None
            yield from ((each.id, node, doc) for each in ast.walk(target) if isinstance(each, ast.Name))


def _signature(name, node):
    if isinstance(node, ast.FunctionDef):
        if any(ast.unparse(each).endswith("property") for each in node.decorator_list):
            return f"{name}: {ast.unparse(node.returns)}"
        return f"{name}({_parameters(node)}) -> {ast.unparse(node.returns)}"
    if isinstance(node, ast.ClassDef):
        made = [each for each in node.body if getattr(each, "name", "") in ("__init__", "__new__")]
        if made or _fields(node):
            return f"{name}({_parameters(made[0]) if made else ', '.join(map(ast.unparse, _fields(node)))})"
        return f"class {name}({', '.join(map(ast.unparse, node.bases))})".removesuffix("()")
    whole = ast.unparse(node).replace(": TypeAlias", "")
    if whole.startswith((f"{name} =", f"{name}:")) and len(whole) <= 70:
        return whole
    return f"{name}: {ast.unparse(node.annotation)}" if isinstance(node, ast.AnnAssign) else name


def _parameters(function):
    return (
        ast.unparse(function.args).removeprefix("self").removeprefix("cls").removeprefix(", /").lstrip(", ")
    )


def _fields(class_):
    is_struct = {"Struct", "Record", "NamedTuple"} & set(map(ast.unparse, class_.bases))
    return [each for each in class_.body if is_struct and isinstance(each, ast.AnnAssign)]


def _meaning(value):
    if isinstance(value, Verb):
        return english(value.summary) + "."
    if isinstance(value, Field):
        return english(value.summary) or f"The `{value.id}` field."
    return ""


def _bullet(signature, doc):
    return f"- `{signature}`" + (f": {' '.join(doc.split())}" if doc else "")
