import RestGenJSON

extension Blueprint {
    package enum Definition: Sendable {
        case object(Object)
        case enumeration(Enumeration)
        case union(Union)
        /// Shapes have aliases expanded, so none refers to one. It is here so that a type has one index everywhere.
        case alias(Shape)

        /// The schema's name, which for an inline type need not be unique. Nil for an alias.
        var name: String? {
            switch self {
            case .object(let object): object.name
            case .enumeration(let enumeration): enumeration.name
            case .union(let union): union.name
            case .alias: nil
            }
        }
    }

    package struct Enumeration: Sendable {
        package var name: String
        package var values: [JSONValue]
        /// Whether an unlisted value is an error.
        package var isClosed: Bool

        package init(name: String, values: [JSONValue], isClosed: Bool) {
            (self.name, self.values, self.isClosed) = (name, values, isClosed)
        }

        package var scalar: ScalarType { values.first?.number == nil ? .string : .int }
    }

    package struct Union: Sendable {
        package var name: String
        package var variants: [Variant]
        /// The key that names the variant.
        package var tag: String?

        package init(name: String, variants: [Variant], tag: String?) {
            (self.name, self.variants, self.tag) = (name, variants, tag)
        }
    }

    /// Its name is its tag's value. One that is not an object carries no tag.
    package struct Variant: Sendable {
        package var name: String
        package var shape: Shape

        package init(name: String, shape: Shape) { (self.name, self.shape) = (name, shape) }
    }

    package struct Object: Sendable {
        /// The schema's name.
        package var name: String
        package var fields: [Field]
        /// The shape of the values under undeclared keys, if those are kept.
        package var extra: Shape?
        /// Each named recipe as the fields that it has, with their paths and shapes under it.
        package var recipes: [String: [Field]] = [:]

        package init(name: String, fields: [Field]) { (self.name, self.fields) = (name, fields) }
    }

    package struct Field: Sendable {
        package enum Only: String, CaseIterable, Sendable {
            case create, update
        }

        package enum Presence: String, CaseIterable, Sendable {
            case optional, required
        }

        /// The schema's name.
        package var name: String
        package var path: JSONPath
        package var shape: Shape
        /// As on the wire, after any codec. Never null.
        package var defaultValue: JSONValue?
        /// As on the wire, after any codec.
        package var example: JSONValue?
        package var isReadOnly: Bool = false
        /// Whether the server gives this read-only field a value although it is optional.
        package var isAlwaysSupplied: Bool = false
        package var isWriteOnly: Bool = false
        package var only: Only?
        /// Whether a draft must have it, if that is not as the model must.
        package var onDraft: Presence?
        /// What a new record has if its draft leaves the field out. As on the wire.
        package var serverDefault: JSONValue?
        /// Whether a client leaves out what does not fit.
        package var isLossy: Bool = false
        /// How a form or multipart body writes the list. Nil leaves it to the list's place in the body.
        package var style: ListStyle?
        @RESTBox package var xml: XMLNaming = XMLNaming()
        /// They bound the value that the codecs read.
        @RESTBox package var constraints: Constraints = Constraints()

        package init(name: String, path: JSONPath, shape: Shape) {
            (self.name, self.path, self.shape) = (name, path, shape)
        }

        package var isOnModel: Bool { !isWriteOnly }
        package var isOnDraft: Bool { !isReadOnly && only != .update }
        /// The field as a draft has it.
        package var drafted: Field {
            var field = self
            if onDraft == .required { field.shape = shape.unwrapped }
            return field
        }
        package var isOnPatch: Bool { !isReadOnly && only != .create }
    }
}
