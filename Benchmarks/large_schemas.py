"""Schemas and OpenAPI documents of any size, with the shapes that tempt a generator into quadratic work.

The resources form one long chain, and all belong to one hub.
"""


def native_schema(count: int) -> str:
    """Each resource comes before its parent, so that no pass in the written order settles the chain."""
    lines = ["api: {name: Large, style: rails, pagination: {style: page, size: per_page}}", "types:"]
    for n in range(count):
        inner = f"Detail{n - 1}" if n else "string"
        lines.append(f"  Detail{n}: {{fields: {{note: string, inner: {inner}}}}}")
    lines += ["resources:", "  Hub:", "    fields: {name: string}", "    fixtures: 3", "    hasMany:"]
    lines += [f"      items{n}: Item{n}" for n in range(count)]
    for n in range(count):
        parent = f", parent: Item{n + 1}" if n + 1 < count else ""
        listed = "[{id: 1, title: First, state: open, hub_id: 1" + (", parent_id: 1}]" if parent else "}]")
        lines += [
            f"  Item{n}:",
            f"    doc: The record at place {n} of the chain.",
            f"    path: {'/teams/:team' if n % 10 == 0 else ''}/items{n}",
            "    fields:",
            "      title: {type: string, minLength: 1}",
            "      state: {enum: [open, closed]}",
            "      score: double?",
            "      dueAt: datetime?",
            f"      detail: Detail{n}?",
            f"    belongsTo: {{hub: {{resource: Hub, nested: true}}{parent}}}",
            "    filters: [state, hubID]",
            "    sort: [title]",
            f"    fixtures: {listed if n % 2 else 3}",
        ]
    return "\n".join(lines) + "\n"


def chain_document(count: int, link: str) -> str:
    """Each schema only names the next, as `link` does at its `@`."""
    reply = "{description: It., content: {application/json: {schema: {$ref: '#/components/schemas/Link0'}}}}"
    lines = ["openapi: 3.0.3", "info: {title: Chain, version: '1'}", "paths:"]
    lines += [f"  /it: {{get: {{responses: {{'200': {reply}}}}}}}", "components:", "  schemas:"]
    for n in range(count):
        lines.append(f"    Link{n}: " + link.replace("@", f"{{$ref: '#/components/schemas/Link{n + 1}'}}"))
    return "\n".join([*lines, f"    Link{count}: {{properties: {{id: {{type: integer}}}}}}"]) + "\n"


def openapi_document(count: int) -> str:
    def reference(name: str) -> str:
        return f"{{$ref: '#/components/schemas/{name}'}}"

    def content(schema: str) -> str:
        return f"content: {{application/json: {{schema: {schema}}}}}"

    lines = ["openapi: 3.0.3", "info: {title: Large, version: '1'}", "tags:"]
    lines += [f"  - {{name: report{n}, description: Reports of kind {n}.}}" for n in range(count)]
    lines.append("paths:")
    for n in range(count):
        one = content(reference(f"Item{n}"))
        many = content(f"{{type: array, items: {reference(f'Item{n}')}}}")
        lines += [
            f"  /hubs/{{hub}}/items{n}:",
            "    parameters: [{name: hub, in: path, required: true, schema: {type: integer}}]",
            "    get:",
            "      parameters: [{name: title, in: query, schema: {type: string}}]",
            f"      responses: {{'200': {{description: All., {many}}}}}",
            f"    post: {{requestBody: {{{one}}}, responses: {{'201': {{description: Made., {one}}}}}}}",
            f"  /hubs/{{hub}}/items{n}/{{id}}:",
            "    parameters:",
            "      - {name: hub, in: path, required: true, schema: {type: integer}}",
            "      - {name: id, in: path, required: true, schema: {type: integer}}",
            f"    get: {{responses: {{'200': {{description: One., {one}}}}}}}",
            "    delete: {responses: {'204': {description: Gone.}}}",
            f"  /reports/{n}:",
            f"    post: {{operationId: run, tags: [report{n}], responses: {{'204': {{description: Done.}}}}}}",
        ]
    lines += ["components:", "  schemas:", "    Hub:", "      properties:"]
    lines += [f"        items{n}: {{type: array, items: {reference(f'Item{n}')}}}" for n in range(count)]
    for n in range(count):
        lines += [
            f"    Item{n}:",
            f"      description: The record at place {n} of the chain.",
            "      required: [id, title, previous]",
            "      properties:",
            "        id: {type: integer, readOnly: true}",
            "        title: {type: string, minLength: 1}",
            f"        state: {{type: string, enum: [open, closed, state{n}]}}",
            f"        hub: {reference('Hub')}",
            f"        previous: {reference(f'Item{n - 1}') if n else '{type: string}'}",
        ]
    return "\n".join(lines) + "\n"
