"""Reads <tierline/tierline.h> into plain data. The header's forms say what each declaration is:

| In C                                            | Is                                                     |
| a struct of one `value`; of one `id`            | a name within a scene; an object                       |
| a struct of `call`, `user` and `release`        | a callback                                             |
| a struct that has a `tl_default_` function      | a descriptor                                           |
| another struct of up to four equal fields       | a tuple                                                |
| a pointer and its `_count`; another `const T*`  | an array; an optional value                            |
| `tl_CLASS_create`, `tl_CLASS_NAME`              | a constructor, a method                                |
"""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Optional

from pycparser import CParser, c_ast

HEADER = Path(__file__).resolve().parents[2] / "include/tierline/tierline.h"
C_ONLY_FROM = "This part is only for C"

Kind = Literal["number", "bool", "text", "void", "enum", "name", "object", "callback", "descriptor", "tuple", "record"]
Form = Literal["value", "optional", "array", "fixed", "changed"]

NUMBERS = ("float", "double", "int32_t", "uint8_t", "uint16_t", "uint32_t", "uint64_t", "size_t", "uintptr_t")


@dataclass
class Type:
    name: str
    kind: Kind
    doc: str = ""
    fields: list["Field"] = field(default_factory=list)  # Of a callback: its parameters, without `user`.
    returns: Optional["Type"] = None  # Of a callback.
    choices: list[str] = field(default_factory=list)
    c_only: bool = False
    has_cookie: bool = False  # After its fields. Only the library reads and writes that.

    @property
    def short(self) -> str:
        return self.name.removeprefix("tl_")

    @property
    def title(self) -> str:
        return self.short.title().replace("_", "")


@dataclass
class Field:
    name: str
    type: Type
    form: Form = "value"
    doc: str = ""

    @property
    def is_options(self) -> bool:
        """Whether a package takes its fields in its place. A game keeps a view, so that stays whole."""
        return self.type.kind == "descriptor" and self.type.short != "view"


@dataclass
class Function:
    name: str
    parameters: list[Field]
    out: Optional[Field]
    doc: str
    owner: Optional[Type]
    c_only: bool

    @property
    def method(self) -> str:
        return self.name.removeprefix(self.owner.name + "_" if self.owner else "tl_")

    @property
    def is_static(self) -> bool:
        return not self.parameters or self.parameters[0].type is not self.owner or self.parameters[0].form == "array"

    @property
    def positional(self) -> list[Field]:
        return [each for each in self.parameters[0 if self.is_static else 1:] if not each.is_options]

    @property
    def options(self) -> list[Field]:
        fields = [own for each in self.parameters if each.is_options for own in each.type.fields]
        names = [each.name for each in fields + self.positional]
        if len(set(names)) != len(names):
            raise ValueError(f"{self.name} has two arguments of one name")
        return fields

    @property
    def may_be_stale(self) -> bool:
        """A task that has ended is routine, so such a call answers false or nothing, and raises no error."""
        always_answers = self.out is not None and (self.out.form == "array" or self.out.type.kind == "bool")
        return not always_answers and any(each.type.short in ("task", "script") and each.form == "value"
                                          for each in self.parameters)

    @property
    def may_give_nothing(self) -> bool:
        return self.out is not None and (self.may_be_stale or self.doc.endswith("or none."))

    @property
    def is_raw(self) -> bool:
        """It takes an address, so a package must wrap it by hand."""
        return any(each.type.kind == "void" for each in self.parameters)

    def takes_none(self, parameter: Field) -> bool:
        return f"The {parameter.name} may be none." in self.doc


class Header:
    def __init__(self) -> None:
        text = HEADER.read_text(encoding="utf-8")
        self._docs = _comments_by_line(text)
        self._c_only_line = text.count("\n", 0, text.index(C_ONLY_FROM))
        self.types: dict[str, Type] = {name: Type(name, "number") for name in NUMBERS}
        self.types.update(bool=Type("bool", "bool"), char=Type("char", "text"), void=Type("void", "void"))
        self.functions: list[Function] = []

        # The parser takes plain C. Every line keeps its number.
        code = re.sub(r"/\*.*?\*/", lambda comment: "\n" * comment[0].count("\n"), text, flags=re.DOTALL)
        code = re.sub(r'^#.*|^extern "C" \{|^\}$|TL_API|TL_INT', "", code, flags=re.MULTILINE)
        known = "".join(f"typedef int {name};" for name in ("bool", *NUMBERS) if name not in NUMBERS[:2])
        self._descriptors = {"tl_" + name for name in re.findall(r"tl_default_(\w+)\(", code)}
        for node in CParser().parse(known + code).ext:
            if not node.name.startswith("tl_"):
                continue
            if isinstance(node, c_ast.Typedef):
                self.types[node.name] = self._read_type(node)
            elif _type_name(node.type.type) == "tl_code":
                self.functions.append(self._read_function(node))

    def of_kind(self, *kinds: Kind) -> list[Type]:
        """Those that the packages have."""
        return [each for each in self.types.values() if each.kind in kinds and not each.c_only and each.short != "code"
                and each.short != "frame_preparer"]

    def methods(self, owner: Optional[Type]) -> list[Function]:
        return [each for each in self.functions if each.owner is owner and not each.c_only]

    def _read_type(self, node: Any) -> Type:
        line, body = node.type.type.coord.line, node.type.type
        made = Type(node.name, "record", self._docs.get(-line, ""), c_only=line > self._c_only_line)
        if isinstance(body, c_ast.Enum):
            made.kind = "enum"
            made.choices = [each.name.lower().removeprefix(node.name + "_").removeprefix("tl_") for each in body.values]
        elif body.decls[0].name == "call":
            call = body.decls[0].type.type
            made.kind, made.returns = "callback", self.types[_type_name(call.type)]
            made.fields = self._read_fields(call.args.params[1:])
        else:
            made.has_cookie = body.decls[-1].name == "cookie"
            made.fields = self._read_fields(body.decls[:-1] if made.has_cookie else body.decls)
            names = [each.name for each in made.fields]
            if names in (["value"], ["id"]):
                made.kind = "name" if names == ["value"] else "object"
            elif node.name in self._descriptors:
                made.kind = "descriptor"
            elif len(names) <= 4 and all(each.type is made.fields[0].type and each.form == "value" and
                                         each.type.kind != "text" for each in made.fields):
                made.kind = "tuple"
        return made

    def _read_fields(self, nodes: list[Any]) -> list[Field]:
        names = {node.name for node in nodes}
        fields = []
        for node in nodes:
            if node.name is None or (node.name.endswith("_count") and node.name.removesuffix("_count") in names):
                continue
            own = Field(node.name, self.types[_type_name(node.type)], doc=self._docs.get(node.coord.line, ""))
            if node.name + "_count" in names:
                own.form = "array"
            elif isinstance(node.type, c_ast.ArrayDecl):
                own.form = "fixed"
            elif isinstance(node.type, c_ast.PtrDecl) and node.name != "out" and own.type.kind not in ("text", "void"):
                own.form = "optional" if "const" in node.quals else "changed"
            fields.append(own)
        return fields

    def _read_function(self, node: Any) -> Function:
        parameters = self._read_fields(node.type.args.params)
        out = parameters.pop() if parameters[-1].name == "out" else None
        owners = [each for each in self.types.values()
                  if (each.kind == "object" or each.short == "view") and node.name.startswith(each.name + "_")]
        line = node.coord.line
        return Function(node.name, parameters, out, self._docs.get(-line, ""), owners[0] if owners else None,
                        line > self._c_only_line)


def _type_name(node: Any) -> str:
    while not isinstance(node, c_ast.IdentifierType):
        node = node.type
    return str(node.names[0])


def _comments_by_line(text: str) -> dict[int, str]:
    """A comment after a field is under that line's number, and one before a declaration under minus its number."""
    docs = {}
    for comment in re.finditer(r"/\*\*(<?) (.*?) \*/", text, flags=re.DOTALL):
        line = text.count("\n", 0, comment.end()) + 1
        docs[line if comment[1] else -(line + 1)] = comment[2]
    return docs
