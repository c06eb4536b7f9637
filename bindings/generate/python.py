"""The Python package's `_api` module, on ctypes, and its type stubs. `_runtime` has what the code calls."""

from typing import Iterator

from .header import Field, Function, Header, Type

NOTICE = "# Generated from <tierline/tierline.h>."
C_TYPES = {"float": "c_float", "double": "c_double", "int32_t": "c_int32", "uint8_t": "c_uint8", "uint16_t": "c_uint16",
           "uint32_t": "c_uint32", "uint64_t": "c_uint64", "size_t": "c_size_t", "uintptr_t": "c_size_t",
           "bool": "c_bool", "char": "c_char_p", "void": "c_void_p"}
# The package has its own classes of these names.
WRAPPED = ("CpuRenderer", "GlRenderer")
# The inputs that may be written in a shorter way. `_runtime` has a function for each, and the stubs have these types.
SHORT_FORMS = {"vec3": "Indexed[float]", "color": "int | Indexed[int]", "spread": "float | Indexed[float]",
               "target": "Task | Indexed[float] | Target"}


def c_type(of: Type) -> str:
    """A struct of one number is passed as that number on every platform."""
    if of.kind in ("name", "object"):
        return c_type(of.fields[0].type)
    return "ct.c_int" if of.kind == "enum" else "ct." + C_TYPES[of.name] if of.name in C_TYPES else of.name


def c_fields(fields: list[Field]) -> Iterator[tuple[str, str]]:
    for each in fields:
        if each.form == "array":
            yield from ((each.name, "ct.c_void_p"), (each.name + "_count", "ct.c_size_t"))
        else:
            yield each.name, c_type(each.type) if each.form == "value" else f"ct.POINTER({c_type(each.type)})"


def is_whole(of: Type) -> bool:
    return of.name not in ("float", "double")


def out_hint(of: Type) -> str:
    simple = {"number": "int" if is_whole(of) else "float", "bool": "bool", "text": "str", "void": "int"}
    return simple.get(of.kind, of.title)


def in_hint(each: Field) -> str:
    of = each.type
    if each.form == "array":
        return f"Iterable[{of.title}]" if of.kind == "object" else "ArrayLike"
    if of.short in SHORT_FORMS:
        return SHORT_FORMS[of.short]
    if of.kind == "tuple":
        return f"Indexed[{in_hint(of.fields[0])}]"
    if of.kind == "callback":
        returns = "int | None" if of.returns and of.returns.kind == "number" else "object"
        return f"Callable[[{', '.join(out_hint(own.type) for own in of.fields)}], {returns}]"
    return "str | PathLike[str]" if each.name == "path" else out_hint(of)


def to_c(of: Type, value: str) -> str:
    if of.kind == "number":
        return f"rt.whole({value}, {c_type(of)})" if is_whole(of) else value
    forms = {"text": f"rt.text({value})", "enum": f"rt.choice({value}, {of.name})", "bool": f"bool({value})",
             "object": f"rt.handle({value}, {of.title})", "name": f"rt.name({value})", "void": value,
             "callback": f"{of.name}({of.name}_call, self._hold({value}), rt.release)"}
    return forms.get(of.kind, f"{of.name}_from({value}{', _kept' * (of.kind == 'descriptor')})")


def from_c(of: Type, value: str) -> str:
    forms = {"text": f"rt.string({value})", "enum": f"{of.name}[{value}]", "object": f"{of.title}._adopt({value})"}
    if of.kind in ("tuple", "record"):
        return f"{of.title}({', '.join(from_c(own.type, value + '.' + own.name) for own in of.fields)})"
    return forms.get(of.kind, value)


def array_to_c(each: Field, value: str) -> str:
    """Gives the address and the count."""
    of = each.type
    if of.kind == "object":
        return f"rt.array([{to_c(of, 'item')} for item in {value}], ct.c_uint32, 1, _kept)"
    if of.kind == "tuple":
        return f"rt.array({value}, {c_type(of.fields[0].type)}, {len(of.fields)}, _kept)"
    return f"rt.array({value}, {c_type(of)}, 1, _kept)"


def pointer_to(of: Type, value: str) -> str:
    return f"ct.pointer({c_type(of)}({to_c(of, value)}))" if of.kind == "number" else f"ct.pointer({to_c(of, value)})"


def fill(descriptor: Type, into: str, prefix: str) -> Iterator[str]:
    """From the variables that have the fields' names after `prefix`."""
    yield f"{into} = lib.tl_default_{descriptor.short}()"
    for each in descriptor.fields:
        value, target = prefix + each.name, f"{into}.{each.name}"
        if each.form == "array":
            yield f"if {value} is not None: {target}, {target}_count = {array_to_c(each, value)}"
        else:
            convert = to_c if each.form == "value" else pointer_to
            yield f"if {value} is not None: {target} = {convert(each.type, value)}"


def docstring(doc: str, fields: list[Field]) -> Iterator[str]:
    lines = [doc, *(f"{each.name}: {each.doc}" for each in fields if each.doc)]
    if any(lines):
        yield repr("\n\n".join(filter(None, lines)))


def indented(lines: Iterator[str]) -> Iterator[str]:
    return ("    " + line for line in lines)


def body(function: Function) -> Iterator[str]:
    out, arguments = function.out, []
    if hidden := {"code", "out", "rt", "ct", "lib"} & {each.name for each in function.parameters + function.options}:
        raise ValueError(f"{function.name} has an argument with the name of a variable: {hidden}")
    yield "_kept = []"
    for each in function.parameters:
        value = "self" if each is function.parameters[0] and not function.is_static else each.name
        if each.is_options:
            yield from fill(each.type, "c_" + each.name, "")
            arguments.append("c_" + each.name)
        elif each.type.short == "view":
            yield f"c_view = {to_c(each.type, value)}"
            arguments.append("c_view")
        elif each.form == "array":
            areas = [own.name for own in function.parameters if own.type.short in ("size", "int_rect")]
            for area in ["self.cells()"] if each.name == "sights" else areas:
                yield f"rt.check_rows({value}, {area}, {2 + (each.type.kind == 'tuple')})"
            arguments.append("*" + array_to_c(each, value))
        elif function.takes_none(each):
            arguments.append(f"0 if {value} is None else {to_c(each.type, value)}")
        else:
            arguments.append("self._id" if value == "self" else to_c(each.type, value))
    if out:
        yield f"out = {'ct.c_void_p' if out.form == 'array' else c_type(out.type)}(); out_count = ct.c_size_t()"
        arguments += ["out", "out_count"][:2 if out.form == "array" else 1]
    yield f"code = lib.{function.name}({', '.join(arguments)})"
    if function.may_be_stale:
        yield f"if (code or rt.pending) and rt.is_stale(code): return {'None' if out else 'False'}"
    else:
        yield "if code or rt.pending: rt.fail(code)"
    yield from answer(function)


def answer(function: Function) -> Iterator[str]:
    out = function.out
    if function.parameters and function.parameters[0].form == "changed":
        yield "self.centre, self.zoom = Vec2(c_view.centre.x, c_view.centre.y), c_view.zoom"
    elif out is None:
        yield "return True" if function.may_be_stale else "return None"
    elif function.method == "create":
        yield "self._id = out.value"
    elif out.form == "array" and out.type.kind == "number":
        yield f"return rt.copied(out, out_count, {c_type(out.type)})"
    elif out.form == "array":
        yield f"return [{from_c(out.type, 'item')} for item in rt.items(out, out_count, {c_type(out.type)})]"
    elif out.type.kind == "object":
        yield f"return {out.type.title}._adopt(out.value, {'None' if function.is_static else 'self'})"
    else:
        value = from_c(out.type, "out" if out.type.kind in ("tuple", "record") else "out.value")
        yield f"return {value}{' or None' * (function.may_give_nothing and out.type.kind == 'name')}"


def return_hint(function: Function) -> str:
    out = function.out
    if out is None or function.method == "create":
        return "bool" if function.may_be_stale else "None"
    if out.form == "array":
        return "NDArray[np.uint8]" if out.type.kind == "number" else f"list[{out_hint(out.type)}]"
    return out_hint(out.type) + " | None" * function.may_give_nothing


def definition(function: Function, is_stub: bool) -> Iterator[str]:
    is_constructor = function.method == "create"
    has_self = is_constructor or not function.is_static
    names = ["self"] * has_self
    names += [each.name + f": {in_hint(each)}{' | None' * function.takes_none(each)}" * is_stub
              for each in function.positional]
    names += ["*"] * bool(function.options)
    names += [each.name + (f": {in_hint(each)} | None = None" if is_stub else "=None") for each in function.options]
    if function.owner and not has_self:
        yield "@staticmethod"
    name = "__init__" if is_constructor else "_" * function.is_raw + function.method
    yield f"def {name}({', '.join(names)}){f' -> {return_hint(function)}' * is_stub}:"
    yield from indented(docstring(function.doc, function.options))
    yield from indented(iter(["..."]) if is_stub else body(function))


def view_members(view: Type, is_stub: bool) -> Iterator[str]:
    names = [each.name for each in view.fields]
    if is_stub:
        for each in view.fields:
            # What a game gave is kept as it is.
            hint = "Any" if each.type.kind == "tuple" else in_hint(each)
            yield f"{each.name}: {hint}{' | None' * (each.type.kind in ('object', 'name') and each.form == 'value')}"
        keywords = ", ".join(f"{each.name}: {in_hint(each)} | None = None" for each in view.fields)
        yield f"def __init__(self, *, {keywords}) -> None: ..."
        return
    yield f"__slots__ = {tuple(names)}"
    yield f"def __init__(self, *, {', '.join(name + '=None' for name in names)}):"
    yield "    usual = lib.tl_default_view()"
    for each in view.fields:
        usual = "None" if each.type.kind in ("object", "name") else from_c(each.type, "usual." + each.name)
        usual = "()" if each.form == "array" else usual
        yield f"    self.{each.name} = {usual} if {each.name} is None else {each.name}"


def classes(header: Header, is_stub: bool) -> Iterator[str]:
    for each in header.of_kind("name"):
        yield f"{each.title} = NewType({each.title!r}, int)"
    for each in header.of_kind("enum"):
        yield f"{each.title} = Literal{each.choices}"
    for each in header.of_kind("tuple", "record"):
        yield f"class {each.title}(NamedTuple):"
        yield from indented(docstring(each.doc, each.fields))
        yield from (f"    {own.name}: {out_hint(own.type)}" for own in each.fields)
    view = header.types["tl_view"]
    for each in [*header.of_kind("object"), view]:
        yield f"class {each.title}{'(rt.Object)' * (each is not view)}:"
        yield from indented(docstring(each.doc, each.fields))
        yield from indented(view_members(view, is_stub) if each is view else iter(["pass"]))
        for function in header.methods(each):
            if function.method != "destroy":
                yield from indented(definition(function, is_stub))
            elif not is_stub:
                yield f"    _destroy = lib.{function.name}"
    for function in header.methods(None):
        yield from definition(function, is_stub)
    exported = [each.title for each in [*header.of_kind("name", "enum", "tuple", "record", "object"), view]]
    yield f"__all__ = {[name for name in exported if name not in WRAPPED] + [e.method for e in header.methods(None)]}"


def low_level(header: Header) -> Iterator[str]:
    for each in header.of_kind("enum"):
        yield f"{each.name} = {tuple(each.choices)}"
    yield f"rt.codes = {tuple(header.types['tl_code'].choices)}"
    for each in header.of_kind("tuple", "record", "descriptor", "callback"):
        fields = list(c_fields(each.fields)) + [("cookie", "ct.c_uint32")] * each.has_cookie
        if each.returns:
            returns = "None" if each.returns.kind == "void" else c_type(each.returns)
            yield f"{each.name}_type = ct.CFUNCTYPE({', '.join([returns, 'ct.c_size_t', *(of for _, of in fields)])})"
            given = ", ".join(from_c(own.type, own.name) for own in each.fields)
            yield (f"{each.name}_call = {each.name}_type(lambda user, {', '.join(name for name, _ in fields)}: "
                   f"rt.call_back(user, {out_hint(each.returns) if returns != 'None' else None}, {given}))")
            fields = [("call", each.name + "_type"), ("user", "ct.c_size_t"), ("release", "rt.Release")]
        yield f"class {each.name}(ct.Structure): _fields_ = [{', '.join(f'({name!r}, {of})' for name, of in fields)}]"
        if each.kind == "descriptor":
            yield f"lib.tl_default_{each.short}.restype = {each.name}"
        elif each.kind == "tuple" or each.short in SHORT_FORMS:
            names = ", ".join(own.name for own in each.fields)
            yield f"def {each.name}_from(value):"
            yield f"    {names} = {f'rt.{each.short}(value)' if each.short in SHORT_FORMS else 'value'}"
            yield f"    return {each.name}({', '.join(to_c(own.type, own.name) for own in each.fields)})"
    yield "def tl_view_from(view, _kept):"
    yield from indented(fill(header.types["tl_view"], "made", "view."))
    yield "    return made"
    for function in (each for each in header.functions if not each.c_only):
        types = [of for _, of in c_fields(function.parameters)]
        types += [f"ct.POINTER({of})" for _, of in c_fields([function.out] if function.out else [])]
        yield f"lib.{function.name}.argtypes = [{', '.join(types)}]"


def files(header: Header) -> dict[str, Iterator[str]]:
    common = [NOTICE, "from typing import Any, Callable, Iterable, Literal, NamedTuple, NewType",
              "from . import _runtime as rt"]
    typing = ["from os import PathLike", "import numpy as np", "from numpy.typing import ArrayLike, NDArray",
              "from ._runtime import Indexed"]
    return {"_api.py": iter([*common, "import ctypes as ct", "lib = rt.library", *low_level(header),
                             *classes(header, False)]),
            "_api.pyi": iter([*common, *typing, *classes(header, True)])}
