"""Every call with arguments from a fuzzer's input. fuzz/c_calls.cpp includes this in its class."""

from typing import Iterator

from .header import Field, Header


def _fill(field: Field, name: str) -> str:
    return f"fill({name}, {name}_count);" if field.form == "array" else f"fill({name});"


def _declared(field: Field) -> str:
    if field.form == "array":
        return f"const {field.type.name}* {field.name}{{}}; size_t {field.name}_count{{}};"
    is_pointer = field.form != "value" or field.type.kind in ("text", "void")
    is_const = field.form == "optional" or field.type.kind == "text"
    return f"{'const ' * is_const}{field.type.name}{'*' * is_pointer} {field.name}{{}};"


def _lines(header: Header) -> Iterator[str]:
    yield "// Generated from <tierline/tierline.h>."
    for each in header.types.values():
        if each.kind == "enum":
            yield f"void fill({each.name}& value) {{ value = {each.name}(some_choice({len(each.choices)})); }}"
        elif each.kind == "object":
            yield f'void fill({each.name}& value) {{ value.id = some_object("{each.name}"); }}'
        elif each.kind == "descriptor":
            yield f"void fill({each.name}& value) {{\n    value = tl_default_{each.short}();"
            yield from (f"    if (input_.one_in(4)) {_fill(own, 'value.' + own.name)}" for own in each.fields)
            yield "}"
        elif each.kind == "tuple" or each.short == "target":
            fills = " ".join(_fill(own, "value." + own.name) for own in each.fields)
            yield f"void fill({each.name}& value) {{ {fills} }}"
    yield f"static constexpr int call_count = {len(header.functions)};"
    yield "tl_code call(int number) {\n    switch (number) {"
    for number, function in enumerate(header.functions):
        fields = [*function.parameters, *([function.out] if function.out else [])]
        yield f"    case {number}: {{\n        {' '.join(map(_declared, fields))}"
        yield f"        {' '.join(_fill(each, each.name) for each in function.parameters)}"
        arguments = [("&" if each is function.out else "") + each.name + suffix
                     for each in fields for suffix in (("", "_count") if each.form == "array" else ("",))]
        yield f"        const tl_code code = {function.name}({', '.join(arguments)});"
        if function.out and function.out.type.kind == "object":
            kind = function.out.type.name
            yield f'        keep("{kind}", out.id, [](uint32_t id) {{ {kind}_destroy({{id}}); }});'
        elif function.out and function.out.type.kind == "name" and function.out.form == "value":
            yield "        keep(out);"
        yield "        return code;\n    }"
    yield "    }\n    return TL_OK;\n}"


def files(header: Header) -> dict[str, Iterator[str]]:
    return {"c_calls.inc": _lines(header)}
