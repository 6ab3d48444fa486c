"""The pocket advisor: its HTML, styles, scripts and data, put together as one file.

A page that is opened as a file cannot import others. So each module becomes a function that gives
its exports, and runs after those that it imports. The scripts keep to what that can follow: named
imports and exports, with no `as` and no circle.
"""

import json
import posixpath
import re
from importlib.resources import files
from string import Template

from solver.version import __version__

_STYLES = ("theme", "controls", "advice", "dock", "layout", "chart")

_COMMENT = re.compile(r"^ *(/\*(?:(?!\*/).)*\*/|//[^\n]*)\n", re.MULTILINE | re.DOTALL)
_IMPORT = re.compile(r'^(import|export) \{([^}]*)\} from "([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|const|class) (\w+))", re.MULTILINE)


def write(data: object) -> bytes:
    """The file, around the house's data."""
    modules: dict[str, str] = {}
    _add_module("main.js", modules)
    page = Template(_source("page.html")).substitute(
        version=__version__,
        styles="\n".join(_compact(f"styles/{name}.css") for name in _STYLES),
        data=json.dumps(data, separators=(",", ":")).replace("<", r"\u003c"),
        scripts="\n".join(["const modules = {};", *modules.values()]),
    )
    return page.encode()


def _add_module(path: str, modules: dict[str, str]) -> None:
    """Add a module's text to `modules`, after all that it imports."""
    exports: list[str] = []

    def imported(statement: re.Match[str]) -> str:
        keyword, names, target = statement.groups()
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), target))
        if target not in modules:
            _add_module(target, modules)
        if keyword == "export":
            exports.extend(re.findall(r"\w+", names))
        return f'const {{{names}}} = modules["{target}"];'

    def exported(statement: re.Match[str]) -> str:
        declaration, name = statement.groups()
        exports.append(name)
        return declaration

    text = _EXPORT.sub(exported, _IMPORT.sub(imported, _compact(f"scripts/{path}")))
    modules[path] = f'modules["{path}"] = (() => {{{text}return {{ {", ".join(exports)} }};\n}})();'


def _compact(path: str) -> str:
    """Without indents, and the comments that have lines of their own. They are half its size."""
    return re.sub(r"(?m)^ +", "", _COMMENT.sub("", _source(path)))


def _source(name: str) -> str:
    return files("solver.advisor").joinpath(name).read_text(encoding="utf-8")
