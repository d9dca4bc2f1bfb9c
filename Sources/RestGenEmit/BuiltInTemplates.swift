// Written by `make templates` from Templates/. Do not edit.
// swift-format-ignore-file

enum BuiltInTemplates {
    static let all: [(name: String, text: String)] = [
        ("Doc", ##"""
{{#doc}}
/// {{.}}
{{/doc}}

"""##),
        ("Enum", ##"""
{{> Doc}}
{{#isOpen}}
{{access}}nonisolated struct {{name}}: RESTOpenEnum {
{{#cases}}
    {{access}}static let {{name}}: Self = Self(rawValue: {{value}})
{{/cases}}

    {{access}}static let allCases: [Self] = {{allCases}}

    {{access}}let rawValue: {{rawType}}

    {{access}}init(rawValue: {{rawType}}) { self.rawValue = rawValue }
}
{{/isOpen}}
{{^isOpen}}
{{access}}{{^isNested}}nonisolated {{/isNested}}enum {{name}}: {{rawType}}, RESTEnum {
{{#cases}}
    case {{name}}{{^isImplicit}} = {{value}}{{/isImplicit}}
{{/cases}}
}
{{/isOpen}}

"""##),
        ("Fixtures", ##"""
{{> Header}}
{{#blueprint}}

/// What a mock of the API is made from.
{{access}}nonisolated enum {{name}} {
    /// The types, resources, routes and first records, for `MockServer`.
    {{access}}static let blueprint: RESTBlueprint = RESTBlueprint(
        json: #"""
{{#lines}}
            {{.}}
{{/lines}}
            """#{{#formats}}, formats: {{.}}.{{formatsMember}}.format{{/formats}})
}
{{/blueprint}}
{{#models}}

nonisolated extension {{model}} {
    /// A valid value for previews and tests.
    {{signature}}
        {{body}}
    }
}
{{/models}}

"""##),
        ("Header", ##"""
// swift-format-ignore-file

{{#imports}}
import {{.}}
{{/imports}}
@_spi(Generated) import RestGenRuntime

private typealias RESTFormatCheck = RESTCompatibility.NeedsRestGenRuntimeWithFormat2

"""##),
        ("Methods", ##"""
{{#methods}}

{{> Doc}}
{{#attributes}}
{{.}}
{{/attributes}}
{{signature}}
{{#body}}
    {{.}}
{{/body}}
}
{{/methods}}

"""##),
        ("Models", ##"""
{{> Header}}
{{#types}}

{{#struct}}
{{> Struct}}
{{/struct}}
{{#enum}}
{{> Enum}}
{{/enum}}
{{#union}}
{{> Union}}
{{/union}}
{{#alias}}
{{> Doc}}
{{access}}typealias {{name}} = {{type}}
{{/alias}}
{{/types}}

"""##),
        ("Recipes", ##"""
{{> Header}}
{{#transformers}}

/// The transformers that the schema names.
{{access}}nonisolated enum {{name}}{{#defaults}}: {{.}}{{/defaults}} {
{{#defined}}
    {{> Doc}}
    {{access}}static let {{name}}: {{type}} = {{value}}
{{/defined}}
}
{{#defaults}}

/// The transformers that you write. Declare each in an extension of `{{name}}`, or register it by its name.
{{access}}nonisolated protocol {{defaults}} {}

nonisolated extension {{defaults}} {
{{#registered}}
    {{> Doc}}
    {{access}}static var {{name}}: {{type}} { {{value}} }
{{/registered}}
}
{{/defaults}}
{{/transformers}}
{{#models}}

nonisolated extension RESTRecipe<{{model}}> {
{{#recipes}}
{{^isFirst}}

{{/isFirst}}
    {{access}}static let {{name}}: Self = Self(checked: {{label}}) { {{^changes}}_ in{{/changes}}
{{#changes}}
        {{.}}
{{/changes}}
    }
{{/recipes}}
}
{{/models}}

"""##),
        ("RouteEnum", ##"""
{{#routes}}

{{access}}nonisolated indirect enum {{name}}: RESTEndpointRoute {
{{#cases}}
    {{> Doc}}
    {{declaration}}
{{/cases}}

    {{base}}

    {{access}}var endpoint: RESTEndpoint {
        switch self {
{{#cases}}
        {{pattern}}
            {{endpoint}}
{{/cases}}
        }
    }
}
{{/routes}}
{{#replyHeaders}}

nonisolated extension RESTReply where RESTCaller == {{client}} {
{{#properties}}
    {{> Doc}}
    {{access}}var {{name}}: {{type}}? {
        get throws { try header({{wireName}}) }
    }
{{/properties}}
}
{{/replyHeaders}}

"""##),
        ("Routes", ##"""
{{> Header}}
{{#client}}

{{> Doc}}
{{access}}nonisolated struct {{name}}: RESTAPI {
{{#baseURL}}
    {{access}}static let defaultBaseURL: String? = {{.}}

{{/baseURL}}
    {{access}}var client: RESTClient

    {{access}}init(_ client: RESTClient) { self.client = client }
{{#accessors}}

{{#parameters}}
    {{access}}func {{name}}({{parameters}}) -> {{type}} {
        {{type}}({{arguments}})
    }
{{/parameters}}
{{^parameters}}
    {{access}}var {{name}}: {{type}} { {{type}}({{arguments}}) }
{{/parameters}}
{{/accessors}}
    {{> Methods}}
}
{{> RouteEnum}}
{{/client}}
{{#resources}}

{{> Doc}}
{{access}}nonisolated struct {{name}}: RESTResourceService {
{{#record}}
    {{access}}typealias Resource = {{model}}
{{#hasQuery}}
    {{access}}typealias Query = {{model}}.Query
{{/hasQuery}}

{{/record}}
    {{access}}var client: RESTClient
{{#scope}}
    {{access}}let {{name}}: {{type}}
{{/scope}}
{{#parents}}

    /// The parent that `{{relation}}` names.
    {{access}}enum {{name}}: Hashable, Sendable {
{{#cases}}
        case {{.}}
{{/cases}}
    }
{{/parents}}
    {{> Methods}}
}
{{> RouteEnum}}
{{#record}}

nonisolated extension {{#isScoped}}{{name}}{{/isScoped}}{{^isScoped}}{{model}}: RESTRouted{{/isScoped}} {
    {{access}}{{^isScoped}}static {{/isScoped}}var restRoutes: RESTResourceRoutes<{{model}}> {
{{#lines}}
        {{.}}
{{/lines}}
    }
}
{{/record}}
{{/resources}}
{{#groups}}

{{> Doc}}
{{access}}nonisolated struct {{name}}: RESTService {
    {{access}}var client: RESTClient
    {{> Methods}}
}
{{> RouteEnum}}
{{/groups}}
{{#formats}}

/// How the bodies of each route are written.
{{access}}nonisolated enum {{name}} {
    {{access}}static let {{member}}: {{type}} = {{type}}(
        json: #"""
{{#lines}}
            {{.}}
{{/lines}}
            """#)
}
{{/formats}}

"""##),
        ("Struct", ##"""
{{> Doc}}
{{access}}{{^isNested}}nonisolated {{/isNested}}struct {{name}}: {{conformances}} {
{{#resource}}
    {{access}}typealias Resource = {{.}}

{{/resource}}
{{#properties}}
    {{> Doc}}
{{#attribute}}
    {{.}}
{{/attribute}}
{{^box}}
    {{access}}{{keyword}} {{name}}: {{type}}
{{/box}}
{{#box}}
    {{access}}var {{name}}: {{type}} {
        get { {{box}}.wrappedValue }
{{^isConstant}}
        _modify { yield &{{box}}.wrappedValue }
{{/isConstant}}
    }
    private {{keyword}} {{box}}: RESTBox<{{type}}>
{{/box}}
{{/properties}}
{{^hasProperties}}
    {{initializer}}
    }

    {{access}}static let restMapping: RESTMapping<Self> = RESTMapping { _ in } make: { _ in Self() }
{{/hasProperties}}
{{#hasProperties}}

    {{initializer}}
{{#properties}}
        self.{{#box}}{{box}} = RESTBox(wrappedValue: {{name}}){{/box}}{{^box}}{{name}} = {{name}}{{/box}}
{{/properties}}
    }

{{#hasDeprecations}}
    @available(*, deprecated, message: "It names deprecated fields.")
{{/hasDeprecations}}
    {{access}}static let restMapping: RESTMapping<Self> = makeRESTMapping()
{{#hasDeprecations}}
    @available(*, deprecated, message: "It names deprecated fields.")
{{/hasDeprecations}}
    private static func makeRESTMapping() -> RESTMapping<Self> {
        RESTMapping {
{{#properties}}
            {{mapping}}
{{/properties}}
        } make: {
            {{make}}
        }
    }
{{/hasProperties}}
{{#key}}

    {{access}}static var restKeyPath: KeyPath<Self, {{keyType}}> { \.{{keyName}} }
{{#isIdentity}}
    {{access}}var id: {{keyType}} { self.{{keyName}} }
{{/isIdentity}}
{{/key}}
{{#recordInfo}}

    {{access}}static var restRecord: RESTRecordInfo {
        {{.}}
    }
{{/recordInfo}}
{{#enums}}

    {{> Enum}}
{{/enums}}
{{#structs}}

    {{> Struct}}
{{/structs}}
}

"""##),
        ("Union", ##"""
{{> Doc}}
{{access}}nonisolated indirect enum {{name}}: RESTUnion {
{{#variants}}
    case {{name}}({{type}})
{{/variants}}
    /// A variant that the schema does not list, as it came.
    case unknown(JSONValue)

    {{access}}static let restVariants: RESTVariants<Self> = RESTVariants(tag: {{tag}}, unknown: Self.unknown) {
{{#variants}}
        $0.variant({{word}}, Self.{{name}})
{{/variants}}
    }

    {{access}}var restVariant: (index: Int, value: any RESTValue) {
        switch self {
{{#variants}}
        case .{{name}}(let value): ({{index}}, value)
{{/variants}}
        case .unknown(let value): (-1, value)
        }
    }
}

"""##),
    ]
}
