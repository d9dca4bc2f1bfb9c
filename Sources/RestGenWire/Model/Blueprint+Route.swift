import RestGenJSON

extension Blueprint {
    package struct Route: Sendable {
        package enum Kind: Hashable, Sendable {
            case action(Action)
            /// The index is into the resource's `parents`.
            case nestedList(parent: Int)
            case nestedCreate(parent: Int)
            case custom
        }

        package var name: String
        package var kind: Kind
        /// An index into `resources`.
        package var resource: Int?
        /// In upper case.
        package var method: String
        /// After the base path, with the suffix applied.
        package var path: PathTemplate
        /// One for each placeholder, in order.
        package var placeholders: [Placeholder] = []
        /// The route's own, and for a list the resource's `query` too. Filters, sort and paging are not among them.
        package var query: [Parameter] = []
        @RESTBox package var body: Body?
        @RESTBox package var result: Reply?
        /// The headers that every reply has.
        package var replyHeaders: [Parameter] = []
        package var auth: RouteAuth = .none
        package var errorShape: Shape?
        @RESTBox package var fieldErrors: FieldErrors = FieldErrors(path: JSONPath(key: "errors"))
        package var validationStatus: Int = 422
        package var status: Int = 200
        package var idempotency: Idempotency?
        /// Nil if none of its bodies is XML.
        @RESTBox package var xml: XMLBodies?
        /// The result in wire form, without the envelope. For a stream, a list of its items.
        package var example: JSONValue?

        package init(name: String, kind: Kind, resource: Int?, method: String, path: PathTemplate) {
            (self.name, self.kind, self.resource, self.method, self.path) = (name, kind, resource, method, path)
        }
    }

    /// The header by which a server knows a request that it has answered before.
    package struct Idempotency: Sendable {
        package var header: String
        /// For how many seconds it remembers.
        package var lifetime: Int

        package init(header: String, lifetime: Int) { (self.header, self.lifetime) = (header, lifetime) }
    }

    package struct Placeholder: Sendable {
        package enum Role: String, Sendable {
            /// A placeholder of the resource's own `path`, which its client already holds.
            case scope
            /// The key of the record addressed.
            case key
            /// The parent's key in a nested route; named after the foreign key.
            case parentKey
            case other
        }

        package var name: String
        /// A key is spelled in a path as it is in a body.
        package var shape: Shape
        package var role: Role

        package init(name: String, shape: Shape, role: Role) {
            (self.name, self.shape, self.role) = (name, shape, role)
        }
    }

    package struct Parameter: Sendable {
        /// As on the wire.
        package var name: String
        /// Optional if the parameter is, or has a default.
        package var shape: Shape
        package var style: ListStyle

        package init(name: String, shape: Shape, style: ListStyle) {
            (self.name, self.shape, self.style) = (name, shape, style)
        }
    }

    package struct Body: Sendable {
        package enum Part: String, Sendable {
            /// The fields of the shape's object that are on its draft, or on its patch.
            case draft, patch
            /// Any other value. Of an object, the fields that are on its model.
            case value
        }

        package enum Encoding: String, CaseIterable, Sendable {
            case json, form, multipart, raw, xml
        }

        package var shape: Shape
        package var part: Part
        package var encoding: Encoding = .json
        /// The fields of a form or a multipart body that are not written in the usual way.
        package var formParts: [FormPart] = []
        package var envelope: JSONPath?
        /// A key of the `recipes` of the innermost object.
        package var recipe: String?

        package init(shape: Shape, part: Part) { (self.shape, self.part) = (shape, part) }
    }

    package struct FormPart: Sendable {
        /// The wire keys that lead to the field from inside the envelope, joined by dots.
        package var name: String
        package var style: ListStyle?
        package var contentType: String?
        /// Whether null or an empty list is left out, and not sent as an empty value.
        package var omitsEmpty: Bool = false

        package init(name: String) { self.name = name }
    }

    package struct Reply: Sendable {
        package var shape: Shape
        package var envelope: JSONPath?
        @RESTBox package var pagination: Pagination?
        /// Whether the reply's bytes are the value, not JSON.
        package var isRaw: Bool = false
        /// Whether the reply is many items, each of `shape` and inside `envelope`.
        package var isStream: Bool = false
        /// The name of the body's field that is sent as true to ask for the stream.
        package var flagField: String?
        /// The query parameter that is sent as true to ask for the stream. It is not in the route's `query`.
        package var flagParameter: String?
        /// What the route asks for by its `Accept` header, if that is not plain JSON.
        package var mediaType: String?
        /// A key of the `recipes` of the innermost object.
        package var recipe: String?

        package init(shape: Shape) { self.shape = shape }
    }
}
