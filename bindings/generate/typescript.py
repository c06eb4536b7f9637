"""The TypeScript package's api.ts, and what its WebAssembly build needs. runtime.ts has what the code calls."""

import re
from typing import Iterator

from .header import Field, Function, Header, Type

NOTICE = "// Generated from <tierline/tierline.h>."
# In wasm32: the name of runtime.ts's accessors, and the bytes.
SCALARS = {"float": ("F32", 4), "double": ("F64", 8), "int32_t": ("I32", 4), "uint8_t": ("U8", 1),
           "uint16_t": ("U16", 2), "uint32_t": ("U32", 4), "uint64_t": ("U64", 8), "size_t": ("U32", 4),
           "uintptr_t": ("U32", 4), "bool": ("U8", 1), "char": ("U32", 4), "void": ("U32", 4)}
# The inputs that may be written in a shorter way. runtime.ts has a function for each.
SHORT_FORMS = {"vec3": "readonly [x: number, y: number, z?: number]", "spread": "number | Readonly<Spread>",
               "color": "number | readonly [r: number, g: number, b: number, a?: number]",
               "target": "Task | Vec3Like | { task: Task; at: Vec3Like }"}


def camel(name: str) -> str:
    return re.sub(r"_(.)", lambda match: match[1].upper(), name)


def class_name(of: Type) -> str:
    """JavaScript has its own Map and File."""
    return {"map": "TileMap", "file": "RequestedFile"}.get(of.short, of.title)


def scalar(of: Type) -> tuple[str, int] | None:
    """WebAssembly passes these by value, and all else by address."""
    if of.kind in ("name", "object"):
        return scalar(of.fields[0].type)
    return ("I32", 4) if of.kind == "enum" else SCALARS.get(of.name)


def layout(of: Type) -> tuple[list[int], int, int]:
    """The offset of each field, the size and the alignment."""
    if own := scalar(of):
        return [], own[1], own[1]
    if of.kind == "callback":
        return [], 12, 4
    offsets, end, widest = [], 0, 1
    for each in of.fields:
        size, alignment = layout(each.type)[1:] if each.form == "value" else (8 if each.form == "array" else 4, 4)
        offsets.append(end + -end % alignment)
        end, widest = offsets[-1] + size, max(widest, alignment)
    if of.has_cookie:
        end, widest = end + -end % 4 + 4, max(widest, 4)
    return offsets, end + -end % widest, widest


def placed(of: Type, at: str) -> Iterator[tuple[Field, str]]:
    return ((each, f"{at} + {offset}") for each, offset in zip(of.fields, layout(of)[0]))


def out_hint(of: Type) -> str:
    return {"number": "number", "void": "number", "bool": "boolean", "text": "string"}.get(of.kind, class_name(of))


def in_hint(each: Field) -> str:
    of = each.type
    if each.form == "array":
        if of.kind == "tuple":
            return f"ArrayLike<number> | readonly {of.title}Like[]" if of.short != "color" else (
                "Uint8Array | Uint8ClampedArray | readonly ColorLike[]")
        return f"readonly {class_name(of)}[]" if of.kind == "object" else (
            "ArrayLike<bigint>" if of.short == "task" else "ArrayLike<number>")
    if of.kind == "callback" and of.returns:
        parameters = ", ".join(f"{camel(own.name)}: {out_hint(own.type)}" for own in of.fields)
        return f"({parameters}) => {'number' if of.returns.kind == 'number' else 'unknown'}"
    if each.name == "path":
        return "string | URL"
    return of.title + "Like" if of.kind == "tuple" or of.short in SHORT_FORMS else out_hint(of)


def to_c(of: Type, value: str) -> str:
    """As an argument."""
    if not scalar(of):
        return f"write{of.title}(rt.alloc({layout(of)[1]}), {value})"
    forms = {"text": f"rt.text({value})", "enum": f"rt.choice({value}, {camel(of.name)})", "bool": f"rt.flag({value})",
             "object": f"rt.handle({value}, {class_name(of)})"}
    return f"rt.whole({value})" if of.short == "layer" else forms.get(of.kind, value)


def from_scalar(of: Type, value: str) -> str:
    forms = {"text": f"rt.string({value})", "enum": f"{camel(of.name)}[{value}] as {of.title}",
             "bool": f"{value} !== 0",
             "object": f"rt.adopt({class_name(of)}, {value})",
             "name": f"{f'BigInt.asUintN(64, {value})' if layout(of)[1] == 8 else value} as {of.title}"}
    return forms.get(of.kind, value)


def read(of: Type, at: str) -> str:
    if own := scalar(of):
        return from_scalar(of, f"rt.get{own[0]}({at})")
    if of.kind == "tuple":
        return f"[{', '.join(read(each.type, place) for each, place in placed(of, at))}]"
    return f"{{ {', '.join(f'{camel(each.name)}: {read(each.type, place)}' for each, place in placed(of, at))} }}"


def write(of: Type, at: str, value: str) -> str:
    own = scalar(of)
    return f"rt.set{own[0]}({at}, {to_c(of, value)})" if own else f"write{of.title}({at}, {value})"


def array_to_c(of: Type, value: str) -> str:
    """Gives the address and the count."""
    if of.kind == "object":
        return f"rt.array({value}.map((item) => {to_c(of, 'item')}), 'U32', 1)"
    if of.kind != "tuple":
        return f"rt.array({value}, '{(scalar(of) or '')[0]}', 1)"
    item = "rt." + of.short if of.short in SHORT_FORMS else "(item) => item"
    flat = f"rt.colors({value})" if of.short == "color" else f"rt.flatten({value}, {item})"
    return f"rt.array({flat}, '{SCALARS[of.fields[0].type.name][0]}', {len(of.fields)})"


def writer(of: Type) -> Iterator[str]:
    hint = in_hint(Field("", of)) if of.kind != "descriptor" else of.title + "Fields"
    yield f"function write{of.title}(at: number, value: {hint}): number {{"
    if of.kind == "callback":
        yield f"  rt.setCallback(at, {camel(of.name)}Call, value);"
    elif of.kind == "descriptor":
        # WebAssembly returns a struct of one number by value.
        first = of.fields[0]
        is_scalar = first.form == "optional" or (first.form == "value" and scalar(first.type))
        is_one = len(of.fields) == 1 and not of.has_cookie and is_scalar
        default = f"rt.c._tl_default_{of.short}"
        yield f"  rt.set{'U8' if layout(of)[1] == 1 else 'U32'}(at, {default}());" if is_one else f"  {default}(at);"
        for each, place in placed(of, "at"):
            value = "value." + camel(each.name)
            if each.form == "array":
                statement = f"rt.setArray({place}, {array_to_c(each.type, value)})"
            elif each.form == "optional":
                statement = (f"{{ const own = rt.alloc({layout(each.type)[1]}); {write(each.type, 'own', value)}; "
                             f"rt.setU32({place}, own); }}")
            else:
                statement = write(each.type, place, value)
            yield f"  if ({value} != null) {statement}{';' * (each.form != 'optional')}"
    else:
        yield f"  const parts = {f'rt.{of.short}(value)' if of.short in SHORT_FORMS else 'value'};"
        for index, (each, place) in enumerate(placed(of, "at")):
            yield f"  {write(each.type, place, f'parts[{index}]')};"
    yield "  return at;\n}"


def comment(doc: str) -> Iterator[str]:
    if doc:
        yield f"/** {doc} */"


def declarations(header: Header) -> Iterator[str]:
    for of in header.of_kind("name", "enum", "tuple", "record", "descriptor", "callback"):
        yield from comment(of.doc)
        if of.kind == "name":
            plain = "bigint" if layout(of)[1] == 8 else "number"
            yield f"export type {of.title} = {plain} & {{ readonly is{of.title}: true }};"
        elif of.kind == "enum":
            yield f"export type {of.title} = {' | '.join(map(repr, of.choices))};"
            yield f"const {camel(of.name)} = {of.choices};"
        elif of.kind == "tuple":
            yield f"export type {of.title} = [{', '.join(f'{e.name}: {out_hint(e.type)}' for e in of.fields)}];"
            given = f"readonly [{', '.join(f'{e.name}: {in_hint(e)}' for e in of.fields)}]"
            yield f"export type {of.title}Like = {SHORT_FORMS.get(of.short, given)};"
        elif of.short in SHORT_FORMS:
            yield f"export type {of.title}Like = {SHORT_FORMS[of.short]};"
        elif of.kind == "callback" and of.returns:
            kinds = "".join({"U64": "j", "F32": "f", "F64": "d"}.get((scalar(e.type) or "")[0], "i") for e in of.fields)
            names = ", ".join(f"{e.name}: {'bigint' if kind == 'j' else 'number'}" for e, kind in zip(of.fields, kinds))
            given = ", ".join(from_scalar(e.type, e.name) for e in of.fields)
            yield (f"const {camel(of.name)}Call = rt.trampoline('{'v' if of.returns.kind == 'void' else 'i'}i{kinds}', "
                   f"({names}) => [{given}]);")
        else:
            is_input = of.kind == "descriptor"
            yield f"export interface {of.title}{'Fields' * is_input} {{"
            for each in of.fields:
                yield from comment(each.doc)
                hint = f"?: ({in_hint(each)}) | undefined" if is_input else f": {out_hint(each.type)}"
                yield f"  {camel(each.name)}{hint};"
            yield "}"
        if of.kind in ("tuple", "descriptor", "callback") or of.short in SHORT_FORMS:
            yield from writer(of)


def return_hint(function: Function) -> str:
    out = function.out
    if out is None:
        return "boolean" if function.may_be_stale else "void"
    if out.form == "array":
        return "Uint8Array" if out.type.kind == "number" else out_hint(out.type) + "[]"
    return out_hint(out.type) + " | undefined" * function.may_give_nothing


def answer(function: Function) -> str:
    out = function.out
    if function.parameters and function.parameters[0].form == "changed":
        return " ".join(f"this.{each.name} = {read(each.type, place)};"
                        for each, place in placed(function.parameters[0].type, "cView")
                        if each.name in ("centre", "zoom"))
    if out is None:
        return "return true;" * function.may_be_stale
    if function.method == "create":
        return "this.own(rt.getU32(out));"
    if out.form == "array":
        return "return rt.copiedBytes(out);" if out.type.kind == "number" else (
            f"return rt.items(out, {layout(out.type)[1]}, (at) => ({read(out.type, 'at')}));")
    may_be_none = function.may_give_nothing and out.type.kind == "name"
    return f"return ({read(out.type, 'out')}){' || undefined' * may_be_none};"


def body(function: Function) -> Iterator[str]:
    out, arguments = function.out, []
    if function.options:
        yield f"if (options) rt.checkKeys(options, {camel(function.name)}Keys);"
    yield "const mark = rt.enter();\ntry {"
    for each in function.parameters:
        value = "this" if each is function.parameters[0] and not function.is_static else camel(each.name)
        if each.is_options:
            arguments.append(f"options ? {to_c(each.type, 'options')} : 0")
        elif each.type.short == "view":
            yield f"const cView = {to_c(each.type, value)};"
            arguments.append("cView")
        elif each.form == "array":
            arguments.append("..." + array_to_c(each.type, value))
        elif function.takes_none(each):
            arguments.append(f"{value} ? {to_c(each.type, value)} : {'0n' if each.type.kind == 'name' else '0'}")
        else:
            arguments.append("this.id" if value == "this" else to_c(each.type, "name" if value == "path" else value))
    if out:
        yield f"const out = rt.alloc({8 if out.form == 'array' else layout(out.type)[1]});"
        arguments += ["out", "out + 4"][:2 if out.form == "array" else 1]
    call = f"rt.c._{function.name}({', '.join(arguments)})"
    nothing = "undefined" if out else "false"
    yield f"if (rt.isStale({call})) return {nothing};" if function.may_be_stale else f"rt.check({call});"
    yield answer(function) + "\n} finally { rt.leave(mark); }"


def definition(function: Function) -> Iterator[str]:
    names = [f"{camel(each.name)}: {in_hint(each)}{' | undefined' * function.takes_none(each)}"
             for each in function.positional]
    if function.options:
        descriptors = [each.type.title + "Fields" for each in function.parameters if each.is_options]
        names.append("options?: " + " & ".join(descriptors))
    yield from comment(function.doc)
    if function.method == "create":
        yield from (f"constructor({', '.join(names)}) {{ super();", *body(function), "}")
        return
    head = "export function " if not function.owner else "static " * function.is_static + "protected " * function.is_raw
    head += f"{camel(function.method)}{'Raw' * function.is_raw}({', '.join(names)})"
    if "load" not in function.method:
        yield from (f"{head}: {return_hint(function)} {{", *body(function), "}")
        return
    has_path = any(each.name == "path" for each in function.parameters)
    yield f"{head}: Promise<{return_hint(function)}> {{"
    yield "return withFiles(path, (name) => {" if has_path else "return withFiles(undefined, () => {"
    yield from (*body(function), "}); }")


def view_members(view: Type) -> Iterator[str]:
    for each in view.fields:
        yield from comment(each.doc)
        is_optional = each.type.kind in ("object", "name")
        hint = out_hint(each.type) if each.name == "centre" else in_hint(each)
        yield f"{camel(each.name)}: {hint}{' | undefined' * is_optional};"
    yield "constructor(options: ViewFields = {}) {\nrt.checkKeys(options, viewKeys);\nconst mark = rt.enter();"
    yield f"const usual = {to_c(view, '{}')};"
    for each, place in placed(view, "usual"):
        usual = "" if each.type.kind in ("object", "name") else f" ?? ({read(each.type, place)})"
        given = "options.centre && [...options.centre]" if each.name == "centre" else "options." + camel(each.name)
        yield f"this.{camel(each.name)} = ({given}){usual};"
    yield "rt.leave(mark);\nObject.seal(this);\n}"


def api(header: Header) -> Iterator[str]:
    functions = [each for each in header.functions if not each.c_only]
    view = header.types["tl_view"]
    yield from (NOTICE, 'import { withFiles } from "../files.js";', 'import * as rt from "../runtime.js";')
    yield f"rt.codes.push(...{header.types['tl_code'].choices});"
    yield f"const viewKeys = new Set({[camel(each.name) for each in view.fields]});"
    yield from (f"const {camel(each.name)}Keys = new Set({[camel(own.name) for own in each.options]});"
                for each in functions if each.options)
    yield from declarations(header)
    for of in [*header.of_kind("object"), view]:
        yield from comment(of.doc)
        yield f"export class {class_name(of)}{' extends rt.Native' * (of is not view)} {{"
        # Without a private member, classes with no methods would be one type.
        yield from view_members(view) if of is view else [f"declare private readonly is{of.title}: true;"]
        for function in header.methods(of):
            yield from definition(function) if function.method != "destroy" else [
                f"static override readonly free = (id: number): number => rt.c._{function.name}(id);"]
        yield "}"
    for function in header.methods(None):
        yield from definition(function)


def exported(header: Header) -> list[str]:
    defaults = [f"_tl_default_{each.short}" for each in header.of_kind("descriptor")]
    return ["_tl_error_message", *defaults, *("_" + each.name for each in header.functions if not each.c_only)]


def layout_checks(header: Header) -> Iterator[str]:
    yield from (NOTICE, "#include <tierline/tierline.h>")
    for of in header.of_kind("tuple", "record", "descriptor", "callback"):
        yield f"static_assert(sizeof({of.name}) == {layout(of)[1]});"
        yield from (f"static_assert(offsetof({of.name}, {each.name}) == {place});" for each, place in placed(of, "0"))


def files(header: Header) -> dict[str, Iterator[str]]:
    calls = (f"  {name}(...values: (number | bigint)[]): number;" for name in exported(header))
    return {"api.ts": api(header),
            "calls.ts": iter([NOTICE, "export interface Calls {", *calls, "}"]),
            "exports.txt": iter([*exported(header), "_malloc", "_free", "_emscripten_webgl_get_proc_address"]),
            "layout.cpp": layout_checks(header)}
