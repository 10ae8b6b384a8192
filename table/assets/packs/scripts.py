"""A pack for each module that a page starts from or loads later, with all that it imports."""

import posixpath
from functools import cache
from pathlib import Path

from table.assets.packs.module import REGISTRY, Module, Unpackable


def _in_running_order(modules: dict[str, Module], start: str) -> list[str]:
    order: dict[str, None] = {}

    def visit(path: str, importers: tuple[str, ...]) -> None:
        if path in importers or path not in modules:
            raise Unpackable(f"{' imports '.join((*importers, path))}, which is missing or makes a circle.")
        if path not in order:
            for imported in modules[path].imports:
                visit(imported, (*importers, path))
            order[path] = None

    visit(start, ())
    return list(order)


def packs(root: Path) -> dict[str, str]:
    """By the path, within `root`, of the module that each replaces."""
    paths = sorted(file.relative_to(root).as_posix() for file in root.glob("js/**/*.js"))
    modules = {path: Module(path, (root / path).read_bytes()) for path in paths}
    imported = {path for module in modules.values() for path in module.imports}
    pages = [path for path in paths if path not in imported and (modules[path].imports or modules[path].imports_later)]
    later = [path for module in modules.values() for path in module.imports_later]
    needs = {start: _in_running_order(modules, start) for start in (*pages, *later)}
    registration = cache(lambda path, folder: modules[path].registration(modules, folder))

    def loaded_before(start: str, asking: frozenset[str] = frozenset()) -> set[str]:
        """What every page that can ask for this pack has by then."""
        askers = [
            other for other in needs.keys() - asking if any(start in modules[p].imports_later for p in needs[other])
        ]
        held = [{*needs[asker], *loaded_before(asker, asking | {start})} for asker in askers]
        return set.intersection(*held) if held else set()

    def pack(start: str) -> str:
        there, folder = loaded_before(start), posixpath.dirname(start)
        parts = "".join(registration(path, folder) for path in needs[start] if path not in there)
        # Under other names, so that no module of the pack finds an export in place of a global.
        renamed = ",".join(f"{name}:${name}" for name in modules[start].exports)
        exports = ",".join(f"${name} as {name}" for name in modules[start].exports)
        ending = f'const{{{renamed}}}=await {REGISTRY}["{start}"];export{{{exports}}};\n'
        return f"globalThis.{REGISTRY}??={{}};\n{parts}{ending}"

    return {start: pack(start) for start in needs}
