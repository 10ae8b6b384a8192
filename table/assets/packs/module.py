"""One ES module, rewritten as a function that takes its imports from a registry and returns its exports."""

import json
import posixpath
from collections.abc import Iterator

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

REGISTRY = "packedModules"
_parser = Parser(Language(tree_sitter_javascript.language()))


class Unpackable(Exception):
    pass


def _text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def _field(node: Node, name: str) -> str:
    return _text(node.child_by_field_name(name))


def _descendants(node: Node) -> Iterator[Node]:
    for child in node.named_children:
        yield child
        if child.type != "import_statement":
            yield from _descendants(child)


def _specifiers(statement: Node) -> dict[str, str]:
    """Each name in the braces of an import or export, by what it is called afterwards."""
    found = (node for node in _descendants(statement) if node.type.endswith("_specifier"))
    return {_field(node, "alias") or _field(node, "name"): _field(node, "name") for node in found}


def _is_declared(name: Node) -> bool:
    around = name.parent
    assert around
    if name.type != "identifier" or name == around.child_by_field_name("right"):
        return False
    fields = ("name", "parameter", "left") if around.type == "for_in_statement" else ("name", "parameter")
    return around.type.endswith(("_pattern", "_parameters")) or name in map(around.child_by_field_name, fields)


class Module:
    """It knows named imports and exports, and `import()` of a fixed path. Anything else stops the start."""

    def __init__(self, path: str, source: bytes) -> None:
        self.path, self._source, self._tree = path, source, _parser.parse(source).root_node
        if self._tree.has_error:
            raise Unpackable(f"{path} has a syntax error.")
        self._nodes = list(_descendants(self._tree))
        self._imports = {
            node: self._target(node.child_by_field_name("source")) for node in self._of("import_statement")
        }
        calls = (node for node in self._of("call_expression") if _field(node, "function") == "import")
        self._later = {node: self._target(node.named_children[1].named_children[0]) for node in calls}
        self.imports, self.imports_later = list(self._imports.values()), list(self._later.values())
        self.exports: dict[str, str] = {}
        self.variables: set[str] = set()  # exports that can change, which importers must read afresh
        for statement in self._of("export_statement"):
            self._note_exports(statement)

    def _of(self, kind: str) -> list[Node]:
        return [node for node in self._nodes if node.type == kind]

    def _refusal(self, node: Node) -> Unpackable:
        return Unpackable(f"{self.path}, line {node.start_point.row + 1}, cannot be packed: {_text(node)[:80]}")

    def _target(self, literal: Node | None) -> str:
        if not literal or literal.type != "string" or _text(literal)[1] != ".":
            raise self._refusal(literal or self._tree)
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.path), _text(literal)[1:-1]))

    def _note_exports(self, statement: Node) -> None:
        declaration = statement.child_by_field_name("declaration")
        if any(child.type in ("default", "from") for child in statement.children):
            raise self._refusal(statement)
        if not declaration:
            self.exports |= _specifiers(statement)
            return
        declarators = [child for child in declaration.named_children if child.type == "variable_declarator"]
        patterns = [node.children_by_field_name("name")[0] for node in declarators or [declaration]]
        parts = [part for pattern in patterns for part in (pattern, *_descendants(pattern))]
        if any(part.type not in ("identifier", "array_pattern") for part in parts):
            raise self._refusal(statement)
        names = [_text(part) for part in parts if part.type == "identifier"]
        self.exports |= {name: name for name in names}
        if declarators and _field(declaration, "kind") != "const":
            self.variables.update(names)

    def _edits(self, modules: dict[str, "Module"], folder: str) -> Iterator[tuple[int, int, str]]:
        live: dict[str, str] = {}
        for number, (statement, target) in enumerate(self._imports.items()):
            names, imported = _specifiers(statement), modules[target]
            if (not names and len(statement.named_children) > 1) or set(names.values()) - imported.exports.keys():
                raise self._refusal(statement)
            live |= {local: f"${number}.{name}" for local, name in names.items() if name in imported.variables}
            fixed = ",".join(
                name if name == local else f"{name}:{local}" for local, name in names.items() if local not in live
            )
            yield *statement.byte_range, f'const ${number}=await {REGISTRY}["{target}"],{{{fixed}}}=${number};'
        for call, target in self._later.items():
            yield *call.byte_range, f"import({json.dumps('./' + posixpath.relpath(target, folder))})"
        for node in self._nodes:
            if node.type == "comment":
                yield *node.byte_range, ""
            elif node.type == "export_statement":
                declaration = node.child_by_field_name("declaration")
                yield node.start_byte, node.children[0].end_byte if declaration else node.end_byte, ""
            elif live and not node.child_count and (name := _text(node)) in live:
                yield from self._read_afresh(node, name, live[name])

    def _read_afresh(self, node: Node, name: str, reading: str) -> Iterator[tuple[int, int, str]]:
        if node.type.endswith("_pattern") or _is_declared(node):  # a local that hides the import
            raise self._refusal(node)
        if node.type == "identifier":
            yield *node.byte_range, reading
        elif node.type == "shorthand_property_identifier":
            yield *node.byte_range, f"{name}:{reading}"

    def registration(self, modules: dict[str, "Module"], folder: str) -> str:
        """For a pack in `folder`. The module runs once, however many of a page's packs hold it."""
        pieces, at = [], 0
        for start, end, replacement in sorted(self._edits(modules, folder)):
            if start >= at:
                pieces += [self._source[at:start].decode(), replacement]
                at = end
        body = "".join(pieces) + self._source[at:].decode()
        exports = ",".join(
            f"get {name}(){{return {local}}}"
            if name in self.variables
            else name
            if name == local
            else f"{name}:{local}"
            for name, local in self.exports.items()
        )
        return f'await({REGISTRY}["{self.path}"]??=(async()=>{{{body}return{{{exports}}}}})());\n'
