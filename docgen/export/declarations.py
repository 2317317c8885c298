"""A declaration as a record."""

from collections.abc import Iterator

from docgen.export import records
from docgen.model.declarations import Declaration, Parameter, Role, text_of


def declaration_record(declaration: Declaration) -> records.Declaration:
    """Its fields, without the pieces."""
    return records.Declaration(
        template_parameters=tuple(map(_parameter, declaration.template_parameters))
        if declaration.is_template
        else None,
        keyword=declaration.keyword,
        specifiers=tuple(declaration.specifiers),
        attributes=tuple(declaration.attributes),
        type=declaration.type.text,
        type_key=declaration.key,
        parameters=tuple(_parameters(declaration)) if declaration.has_parameter_list else None,
        qualifiers=tuple(declaration.qualifiers),
        constraint=declaration.constraint,
        bases=text_of(declaration.pieces, Role.BASES),
        linkage=declaration.linkage,
    )


def _parameters(declaration: Declaration) -> Iterator[records.DeclaredParameter]:
    """Python's markers `/` and `*` are punctuation among the parameters."""
    waiting = iter(declaration.parameters)
    marks = [each.text.strip() if each.role is Role.PUNCTUATION else each.role for each in declaration.pieces]
    passing: records.Passing = "position" if "/" in marks else "any"
    for mark in marks:
        if mark is Role.PARAMETER:
            parameter = next(waiting)
            yield _parameter(parameter, passing)
            mark = parameter.name[:1]
        passing = "any" if mark == "/" else "keyword" if mark == "*" else passing


def _parameter(parameter: Parameter, passing: records.Passing = "any") -> records.DeclaredParameter:
    return records.DeclaredParameter(parameter.name, parameter.type.text, parameter.key, parameter.default, passing)
